import type { Alert } from '../../domain/api/alerts';
import type { OverviewFarm } from '../../domain/api/overview';
import { farmsIn } from '../../store/overview-client';
import { unansweredAlarms } from '../../widgets/alert-list/unanswered';
import { useApp } from './app-context';
import { alarmPath } from './paths';
import type { SignedIn } from './session';

export const ALL_FARMS_PATH = '/farms';

/** A server with only the original calls never says so, and so is never asked for an overview. */
export function hasOtherFarms(signedIn: SignedIn | null): boolean {
  return Boolean(signedIn?.store.summary.value.data?.other_farms);
}

export function inFarm(path: string, farmId: string): string {
  return `${path}?farm=${farmId}`;
}

interface OtherFarms {
  /** Worst first. */
  farms: OverviewFarm[];
  /** Their critical alarms that nobody has answered, gravest first, each named with its farm. */
  urgent: Alert[];
  isLost: boolean;
}

/** The user's farms besides the open one. */
export function useOtherFarms(): OtherFarms {
  const signedIn = useApp().session.current.value;
  if (!signedIn || !hasOtherFarms(signedIn)) return { farms: [], urgent: [], isLost: false };
  const openId = signedIn.store.summary.value.data?.farm.id;
  const all = signedIn.overview.summary.value.data;
  const farms = farmsIn(all)?.filter(({ id }) => id !== openId) ?? [];
  const theirs = new Set(farms.flatMap(({ alarms }) => alarms.map(({ id }) => id)));
  return {
    farms,
    urgent: unansweredAlarms(all).filter(({ id }) => theirs.has(id)),
    isLost: signedIn.overview.link.value === 'lost',
  };
}

/** Opens the alarm's farm, on the page that shows it. */
export function pathToAlarm(alarm: Alert, farms: readonly OverviewFarm[]): string {
  const farm = farms.find(({ alarms }) => alarms.some(({ id }) => id === alarm.id));
  return farm ? inFarm(alarmPath(alarm), farm.id) : ALL_FARMS_PATH;
}
