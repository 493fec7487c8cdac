import { useLingui } from '@lingui/react/macro';
import { CircleCheck, Hourglass, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { OverviewFarm } from '../../domain/api/overview';
import { needsALook } from '../../domain/codes/standings';
import { useFarmStore } from '../../ui/farm-context';
import { StateMessage } from '../../ui/state-message';
import { NoAlarms } from '../alert-list/no-alarms';

/** With no alarm open: that all farms are well, if that is known, and otherwise how many are not. */
export function FarmsVerdict({ farms }: { farms: readonly OverviewFarm[] }): ReactElement {
  const { t } = useLingui();
  const isLive = useFarmStore().link.value === 'live';
  const total = farms.length;
  const troubled = farms.filter(needsALook).length;
  const normal = farms.filter(({ status }) => status === 'normal').length;
  if (!isLive || troubled + normal === 0) return <NoAlarms houses={[]} />;
  if (troubled > 0) {
    const title = t`No alarm yet. Farms to check: ${troubled} of ${total}`;
    return <StateMessage icon={TriangleAlert} tone="warn" title={title} />;
  }
  if (normal === total)
    return <StateMessage icon={CircleCheck} tone="ok" title={t`All farms normal`} />;
  return (
    <StateMessage
      icon={Hourglass}
      title={t`No alarms. Farms being watched: ${normal} of ${total}`}
    />
  );
}
