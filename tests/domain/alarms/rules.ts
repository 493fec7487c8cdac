import type { HouseRules } from '../../../src/domain/alarms/watch-state';
import { STOCKED } from '../../../src/domain/flocks/modes';
import { METRICS, type Metric } from '../../../src/domain/metrics/metrics';
import { plainSensors } from '../../../src/domain/metrics/sensors';

export interface Settings extends Partial<HouseRules> {
  offlineAfterSeconds?: number | null;
  notFitted?: readonly Metric[];
}

/** A house with one device, number 1, that has a sensor of each metric. */
export function oneBox({ offlineAfterSeconds = null, notFitted = [], ...house }: Settings = {}) {
  const sensors = plainSensors(METRICS).map((sensor) =>
    notFitted.some((metric) => metric === sensor.metric)
      ? { ...sensor, use: 'off' as const }
      : sensor,
  );
  const device = { number: 1, name: 'Box', offlineAfterSeconds, sensors };
  return {
    ownLimits: [],
    stays: [],
    mode: STOCKED,
    alarmDelaySeconds: 0,
    ...house,
    devices: [device],
    device,
  };
}

export const NEW_RULES = oneBox();
