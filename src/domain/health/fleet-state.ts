import { connectionOf, isFresh, sensorWindows } from '../alarms/device-condition';
import { isWatched, probesOfDevice } from '../alarms/probes';
import type { DeviceRules, DeviceState } from '../alarms/watch-state';
import type { FleetState } from '../codes/fleet';
import { entriesOf } from '../metrics/sensors';

/** Whether `fleetStateOf` will need the device's sensors. For most it does not. */
export function mayBeFaulty(
  state: DeviceState,
  rules: Pick<DeviceRules, 'offlineAfterSeconds'>,
  now: number,
): boolean {
  if (connectionOf(state, rules, now) !== 'online') return false;
  const windowOf = sensorWindows(state, rules);
  return entriesOf(state.sensors).some(
    ([channel, { at, fault, isFromElsewhere }]) =>
      fault || isFromElsewhere || !isFresh(at, windowOf(channel), now),
  );
}

/** Says how the unit is, and nothing of the air: a hot house's device is online. */
export function fleetStateOf(state: DeviceState, rules: DeviceRules, now: number): FleetState {
  if (!mayBeFaulty(state, rules, now)) return connectionOf(state, rules, now);
  const probes = probesOfDevice(state, rules, now).filter(isWatched);
  return probes.some((probe) => probe.live?.fault || !probe.isFresh) ? 'faulty' : 'online';
}
