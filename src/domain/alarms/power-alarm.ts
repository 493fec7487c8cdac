import { freshValue, isJudged, type Probe, toAlarmSensor } from './probes';
import { type HouseStep, raise, recover, resolve } from './watch-step';

/**
 * Lost mains is critical at once, and a warning only while the generator is known to run. A contact
 * that falls silent in a power cut, as it well may, leaves the alarm open.
 */
export function judgePower(step: HouseStep, probes: readonly Probe[]): void {
  const judged = probes.filter(isJudged);
  const contacts = judged.filter(({ sensor }) => sensor.metric === 'mains');
  const isOpen = step.state.open.power_lost !== undefined;
  const lost = contacts.filter(
    (probe) => (isOpen ? probe.live?.lastGoodValue : freshValue(probe)) === 0,
  );
  const [first] = lost;
  if (!first) {
    if (contacts.length > 0) recover(step, 'power_lost', 'power_returned');
    else resolve(step, 'power_lost', 'not_fitted');
    return;
  }
  const generator = judged.some(
    (probe) => probe.sensor.metric === 'generator' && freshValue(probe) === 1,
  );
  raise(step, 'power_lost', {
    severity: generator ? 'warning' : 'critical',
    details: generator ? { generator } : {},
    sensors: lost.map((probe) => toAlarmSensor(probe, step.rules, 0)),
    by: first.device.number,
  });
}
