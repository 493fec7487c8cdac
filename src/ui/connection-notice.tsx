import { useLingui } from '@lingui/react/macro';
import { CloudOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { DAY_MS } from '../domain/time';
import { useFarmStore, useFormats } from './farm-context';
import { Notice } from './notice';

/** Shown while the server does not answer and older values are still on screen. */
export function ConnectionNotice(): ReactElement | null {
  const { t } = useLingui();
  const store = useFarmStore();
  const formats = useFormats();
  const { data } = store.summary.value;
  if (store.link.value !== 'lost' || !data) return null;

  const heardAt = Date.parse(data.now);
  const isRecent = store.now.value - heardAt < DAY_MS;
  const time = isRecent ? formats.time(heardAt) : formats.dateTime(heardAt);
  return (
    <Notice tone="warn" icon={CloudOff} role="alert" title={t`No connection since ${time}.`}>
      {t`What you see may be out of date. Trying again.`}
    </Notice>
  );
}
