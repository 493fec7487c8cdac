/** One word for a house or a farm, and the order of farms. */
import type { Alert } from '../api/alerts';
import { STANDINGS, type Standing } from '../codes/standings';
import { byName } from '../text/name-order';
import type { ShownHouse } from './shown-house';
import { compareUrgency, type Urgency, urgencyOf } from './urgency';

const OF_TIER: Record<Urgency['tier'], Standing> = {
  air: 'critical',
  power: 'warning',
  blind: 'unknown',
  sensor: 'unknown',
  warning: 'warning',
  doubt: 'unknown',
  waiting: 'waiting',
  calm: 'normal',
  empty: 'empty',
};

function worstOf(standings: readonly Standing[]): Standing {
  return STANDINGS.find((each) => standings.includes(each)) ?? 'empty';
}

function ofAlarms(alarms: readonly Alert[]): Standing[] {
  return alarms.map(({ severity }) => (severity === 'critical' ? 'critical' : 'warning'));
}

export function houseStanding(house: ShownHouse): Standing {
  return worstOf([OF_TIER[urgencyOf(house).tier], ...ofAlarms(house.alarms)]);
}

/** An alarm that is of no house counts too. */
export function farmStanding(houses: readonly ShownHouse[], alarms: readonly Alert[]): Standing {
  return worstOf([...houses.map(houseStanding), ...ofAlarms(alarms)]);
}

export interface Ranked {
  name: string;
  status: Standing;
  urgency: Urgency;
}

export function byStanding(a: Ranked, b: Ranked): number {
  return (
    STANDINGS.indexOf(a.status) - STANDINGS.indexOf(b.status) ||
    compareUrgency(a.urgency, b.urgency) ||
    byName(a, b)
  );
}
