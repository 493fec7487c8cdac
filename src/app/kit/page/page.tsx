import type { ReactElement, ReactNode } from 'react';
import { ConnectionNotice } from '../../../ui/connection-notice';
import { useDocumentTitle } from './use-document-title';
import './page.css';

export interface PageProps {
  title: string;
  /** A line under the title. */
  details?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** The frame of a signed-in screen. */
export function Page({ title, details, actions, children }: PageProps): ReactElement {
  useDocumentTitle(title);
  return (
    <div className="page">
      <div className="page-header">
        <h1 className="page-title">{title}</h1>
        {actions && <div className="page-actions">{actions}</div>}
        {details && <div className="page-details">{details}</div>}
      </div>
      <div className="page-notice">
        <ConnectionNotice />
      </div>
      {children}
    </div>
  );
}
