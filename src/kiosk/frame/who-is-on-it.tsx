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
