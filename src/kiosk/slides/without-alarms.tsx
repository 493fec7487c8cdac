import type { ReactElement } from 'react';
import type { Summary } from '../../domain/api/summary';
import { housesOf } from '../../domain/condition/shown-house';
import { farmsIn } from '../../store/overview-client';
import { NoAlarms } from '../../widgets/alert-list/no-alarms';
import { FarmsVerdict } from '../../widgets/farms/farms-verdict';

/** What a wall says while no alarm is open. */
export function WithoutAlarms({ summary }: { summary: Summary }): ReactElement {
  const farms = farmsIn(summary);
  if (farms) return <FarmsVerdict farms={farms} />;
  return <NoAlarms houses={housesOf(summary)} isPart={summary.display?.is_limited} />;
}
