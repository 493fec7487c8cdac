import { describeDevice } from '../../../domain/alarms/house-view';
import { delaySecondsAt } from '../../../domain/alarms/limit-alarms';
import type { LatestReading } from '../../../domain/api/summary';
import { shownHeatIndex } from '../../../domain/flocks/heat-index';
import { currentLimits } from '../../../domain/flocks/limits-at';
import { modeAt } from '../../../domain/flocks/modes';
import { type FlockDay, flockDayAt } from '../../../domain/flocks/stays';
import { METRICS } from '../../../domain/metrics/metrics';
import { toMode } from '../../things/flocks/modes';
import { deviceSettings } from '../../things/houses/settings';
import type { DeviceWatch } from '../../things/houses/watches';
import { type LastDay, trendOf } from './last-day';

function withFlock(latest: LatestReading, { flock, day, target }: FlockDay): LatestReading {
  const stocked = { ...latest, flock: { id: flock.id, preset: flock.preset, day, target } };
  return { ...stocked, heat_index: shownHeatIndex(stocked) };
}

/** Statuses are worked out for this moment, so they are right even if the watchdog is behind. */
export function toLatestReading(
  watch: DeviceWatch,
  lastDay: LastDay | undefined,
  now: number,
): LatestReading {
  const { device, state, rules } = watch;
  const latest: LatestReading = {
    ...describeDevice(device, device, watch, now),
    house_id: device.house_id,
    settings: {
      ...deviceSettings(watch),
      ...currentLimits(rules, now),
      alarmDelaySeconds: delaySecondsAt(rules, now),
    },
    rising_fast: state.open.temperature_rise && true,
    ...toMode(modeAt(rules.mode, now)),
  };
  for (const metric of METRICS) {
    if (!lastDay || latest[metric] === undefined) continue;
    latest.trends[metric] = trendOf(lastDay, metric);
  }
  const today = flockDayAt(rules.stays, now);
  return today && latest.mode !== 'empty' ? withFlock(latest, today) : latest;
}
