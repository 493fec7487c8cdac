import type { WatchRules } from '../../../src/domain/alarms/watch-state';
import { STOCKED } from '../../../src/domain/flocks/modes';

/** Those of a device that has just been added. */
export const NEW_RULES: WatchRules = {
  ownLimits: [],
  stays: [],
  mode: STOCKED,
  offlineAfterSeconds: null,
  alarmDelaySeconds: 0,
  notFitted: [],
};
