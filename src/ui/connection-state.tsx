import { useLingui } from '@lingui/react/macro';
import { CloudOff, Lock, ServerCrash } from 'lucide-react';
import type { ReactElement } from 'react';
import { DAY_MS } from '../domain/time/durations';
import { readErrorText, serverProblemText, serverProblemTitle } from '../i18n/problem-text';
import { useFarmStore, useFormats } from './farm-context';
import { Notice } from './notice';
import { Spinner } from './spinner';
import { StateMessage } from './state-message';

/** Shown while the server does not answer, or cannot store or judge, and older values are still on screen. */
export function ConnectionNotice(): ReactElement | null {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const formats = useFormats();
  const { data } = store.summary.value;
  if (store.link.value !== 'lost' || !data) return null;
  const problem = store.problem.value;
  if (problem) {
    return (
      <Notice tone="high" icon={ServerCrash} role="alert" title={`${serverProblemTitle(i18n)}.`}>
        {serverProblemText(i18n, problem)}
      </Notice>
    );
  }

  const heardAt = Date.parse(data.now);
  const isRecent = store.now.value - heardAt < DAY_MS;
  const time = isRecent ? formats.time(heardAt) : formats.dateTime(heardAt);
  return (
    <Notice tone="warn" icon={CloudOff} role="alert" title={t`No connection since ${time}.`}>
      {t`What you see may be out of date. Trying again.`}
    </Notice>
  );
}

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
