import type { ReactElement, ReactNode } from 'react';
import { useDocumentTitle } from '../../kit/page/page';
import './entry-card.css';

interface EntryCardProps {
  title: string;
  subtitle?: string;
  /** The way to another page. */
  footer?: ReactNode;
  children: ReactNode;
}

/** The frame of the pages that lead in: login, register and reset. */
export function EntryCard({ title, subtitle, footer, children }: EntryCardProps): ReactElement {
  useDocumentTitle(title);
  return (
    <div className="entry-card">
      <div className="entry-card-heading">
        <img src="/icon.svg" alt="" width="48" height="48" />
        <h1>{title}</h1>
        {subtitle && <p>{subtitle}</p>}
      </div>
      {children}
      {footer && <div className="entry-card-footer">{footer}</div>}
    </div>
  );
}
