import { useLingui } from '@lingui/react/macro';
import { useEffect } from 'react';
import { unansweredAlarms } from '../../../widgets/alert-list/unanswered';
import { useApp } from '../../base/app-context';

/** It starts with the number of critical alarms that nobody has acknowledged. */
export function useDocumentTitle(screenTitle: string): void {
  const { t } = useLingui();
  const summary = useApp().session.current.value?.store.summary.value.data;
  const count = unansweredAlarms(summary).length;
  const title = `${count > 0 ? `(${count}) ` : ''}${screenTitle} · ${t`Farm Climate`}`;
  useEffect(() => {
    document.title = title;
  }, [title]);
}
