import { useLingui } from '@lingui/react/macro';
import { Hourglass, Wifi, WifiOff } from 'lucide-react';
import type { ReactElement } from 'react';
import type { LatestReading } from '../../domain/api/summary';
import { connectionOf } from '../../domain/condition/farm-condition';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { Badge } from '../../ui/badge';
import { useFarmStore } from '../../ui/farm-context';
import { ServerAwayBadge } from '../../ui/status-badges';

interface ConnectionBadgeProps {
  subject: Omit<LatestReading, 'device_name'> & Partial<Pick<ShownHouse, 'devices' | 'silent'>>;
}

export function ConnectionBadge({ subject }: ConnectionBadgeProps): ReactElement {
  const { t } = useLingui();
  // Without the server, nothing is known of the device either way.
  if (useFarmStore().link.value !== 'live') return <ServerAwayBadge />;
  const [silent, total] = [subject.silent?.length, subject.devices?.length];
  if (subject.online && silent) {
    return (
      <Badge tone="high" variant="solid" icon={WifiOff}>{t`${silent} of ${total} offline`}</Badge>
    );
  }
  switch (connectionOf(subject)) {
    case 'online':
      return <Badge tone="ok" variant="quiet" icon={Wifi}>{t`Connected`}</Badge>;
    case 'offline':
      return <Badge tone="high" variant="solid" icon={WifiOff}>{t`Disconnected`}</Badge>;
    case 'waiting':
      return <Badge icon={Hourglass}>{t`Waiting for first reading`}</Badge>;
  }
}
