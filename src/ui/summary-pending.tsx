import { useLingui } from '@lingui/react/macro';
import { CloudOff, Lock } from 'lucide-react';
import type { ReactElement } from 'react';
import { readErrorText } from '../i18n/read-error-text';
import { useFarmStore } from './farm-context';
import { Spinner } from './spinner';
import { StateMessage } from './state-message';

/** What a component shows in place while the store has no summary: a spinner, or the cause. */
export function SummaryPending(): ReactElement {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const { error } = store.summary.value;
  if (!error) return <Spinner />;
  if (store.link.value === 'refused') {
    return (
      <StateMessage icon={Lock} title={t`No access to this farm`}>
        {t`The access token is missing, has expired or was revoked.`}
      </StateMessage>
    );
  }
  return (
    <StateMessage icon={CloudOff} title={t`Unable to Load Data`}>
      {readErrorText(i18n, error)}
    </StateMessage>
  );
}
