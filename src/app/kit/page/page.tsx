import { useLingui } from '@lingui/react/macro';
import { type ReactElement, type ReactNode, useEffect } from 'react';
import { classNames } from '../../../ui/class-names';
import { ConnectionNotice } from '../../../ui/connection-state';
import { unansweredAlarms } from '../../../widgets/alert-list/unanswered';
import { useApp } from '../../base/app-context';
import { useOtherFarms } from '../../base/other-farms';
import './page.css';

/** It starts with the number of critical alarms that nobody has acknowledged. */
export function useDocumentTitle(screenTitle: string): void {
  const { t } = useLingui();
  const summary = useApp().session.current.value?.store.summary.value.data;
  const count = unansweredAlarms(summary).length + useOtherFarms().urgent.length;
  const title = `${count > 0 ? `(${count}) ` : ''}${screenTitle} · ${t`Farm Climate`}`;
  useEffect(() => {
    document.title = title;
  }, [title]);
}

interface PageProps {
  title: string;
  className?: string;
  /** A line under the title. */
  details?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** The frame of a signed-in screen. */
export function Page({ title, className, details, actions, children }: PageProps): ReactElement {
  useDocumentTitle(title);
  return (
    <div className={classNames('page', className)}>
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
