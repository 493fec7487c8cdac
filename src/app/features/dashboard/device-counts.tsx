import { useLingui } from '@lingui/react/macro';
import { Hourglass, Wifi, WifiOff } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Summary } from '../../../domain/api/summary';
import { farmCondition } from '../../../domain/condition/farm-condition';
import { Badge } from '../../../ui/badge';
import { useFarmStore } from '../../../ui/farm-context';

export interface DeviceCountsProps {
  summary: Summary;
}

/** Left out while the server does not answer, when nobody knows how many are connected. */
export function DeviceCounts({ summary }: DeviceCountsProps): ReactElement | null {
  const { t } = useLingui();
  if (useFarmStore().link.value !== 'live') return null;
  const { online, offline, waiting } = farmCondition(
    summary.latest_readings,
    summary.alarms,
  ).counts;
  return (
    <>
      <Badge tone={online > 0 ? 'ok' : 'unknown'} variant="quiet" icon={Wifi}>
        {t`${online} connected`}
      </Badge>
      <Badge
        tone={offline > 0 ? 'high' : 'unknown'}
        variant={offline > 0 ? 'solid' : 'quiet'}
        icon={WifiOff}
      >
        {t`${offline} offline`}
      </Badge>
      {waiting > 0 && <Badge variant="quiet" icon={Hourglass}>{t`${waiting} waiting`}</Badge>}
    </>
  );
}
