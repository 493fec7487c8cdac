import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Alert } from '../../domain/api/alerts';
import { isolateName } from '../../i18n/isolate';

export function WhoIsOnIt({ alarm }: { alarm: Alert }): ReactElement {
  const { t, i18n } = useLingui();
  if (!alarm.acknowledged_at) return <span>{t`Nobody is on it yet.`}</span>;
  if (!alarm.acknowledged_by) return <strong>{t`Someone is on it.`}</strong>;
  const name = isolateName(i18n, alarm.acknowledged_by);
  return <strong>{t`${name} is on it.`}</strong>;
}

/** Who has answered an alarm, and their note. Nothing until someone has. */
export function AlarmAnswer({ alarm }: { alarm: Alert }): ReactElement | null {
  if (!alarm.acknowledged_at || alarm.resolved_at) return null;
  return (
    <p className="alert-row-text">
      <WhoIsOnIt alarm={alarm} /> {alarm.acknowledged_note && <br />}
      <bdi>{alarm.acknowledged_note}</bdi>
    </p>
  );
}
