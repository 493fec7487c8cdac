import { expect, test } from 'vitest';
import type { AlarmKind, Severity } from '../../../src/domain/codes/alarm-kinds';
import type { ShownHouse } from '../../../src/domain/condition/shown-house';
import { houseStanding } from '../../../src/domain/condition/standing';
import { shownAlarms, unseenAlarms, worstFirst } from '../../../src/domain/condition/urgency';
import { DEFAULT_LIMITS } from '../../../src/domain/metrics/limits';
import { byMetric } from '../../../src/domain/metrics/metrics';
import { cardStatus } from '../../../src/domain/metrics/status';
import { GOOD_AIR } from '../../support/api';

const alarm = (alert_type: AlarmKind, severity: Severity, house_id = 'a', minute = 10) => ({
  alert_type,
  severity,
  house_id,
  timestamp: `2026-03-01T06:${minute}:00Z`,
});

function house(house_id: string, values: Partial<typeof GOOD_AIR> = {}, more: object = {}) {
  const air = { ...GOOD_AIR, ...values };
  const statuses = byMetric((metric) => cardStatus(metric, air[metric], DEFAULT_LIMITS));
  const state = { online: true, connection: 'online', settings: DEFAULT_LIMITS };
  const parts = { sensors: [] as unknown, alarms: [] as unknown };
  return { house_id, ...air, statuses, ...state, ...parts, ...more } as ShownHouse;
}

test('bad air comes first by how far past its limit, then silence and sensors, then warnings', () => {
  const houses = [
    house('a', { temperature: 41 }),
    house('b', { co2: 3000 }),
    house('c', { temperature: 30.5 }),
  ];
  const expected = [
    alarm('temperature_high', 'critical', 'a', 10),
    alarm('co2_high', 'critical', 'b', 20),
    alarm('temperature_high', 'critical', 'c', 30),
    alarm('device_offline', 'critical', 'd', 45),
    alarm('critical_failure', 'critical', 'e', 40),
    alarm('sensor_malfunction', 'warning', 'f', 46),
    alarm('humidity_low', 'warning', 'g', 47),
    alarm('system_error', 'warning', 'h', 50),
  ];
  expect(shownAlarms(Object.freeze([...expected].reverse()), houses)).toEqual(expected);
});

test('houses go in the same order, each by the most urgent thing in it', () => {
  const silent = { online: false, connection: 'offline', statuses: byMetric(() => 'stale') };
  const ordered = [
    house('hot', { temperature: 41 }),
    house(
      'hot, then silent',
      { temperature: 36 },
      { ...silent, alarms: [alarm('temperature_high', 'critical')] },
    ),
    house('mild in three ways', { temperature: 30.5, co2: 1100, ammonia: 26 }),
    house('milder', { temperature: 30.4 }),
    house('silent', {}, silent),
    house('failed', {}, { statuses: { ...house('').statuses, co2: 'failed' } }),
    house('damp', { humidity: 80 }),
    house('stressed', {}, { heat_index: { value: 29, band: 'severe' } }),
    house('waiting', {}, { online: false, connection: 'waiting' }),
    house('well'),
    house('empty', {}, { mode: 'empty' }),
  ];
  expect(worstFirst([...ordered].reverse())).toEqual(ordered);
});

test('high ammonia hides the warning of its own house only', () => {
  const high = alarm('ammonia_high', 'critical', 'a');
  const elsewhere = alarm('ammonia_warning', 'warning', 'b');
  const open = [alarm('ammonia_warning', 'warning', 'a'), elsewhere, high];
  expect(shownAlarms(open)).toEqual([high, elsewhere]);
});

test('a stocked house with no sensor fitted is unknown, and comes before a normal one', () => {
  const blank = house('b', {}, { statuses: byMetric(() => 'none') });
  expect(houseStanding(blank)).toBe('unknown');
  expect(worstFirst([house('a'), blank])[0]).toBe(blank);
});

test('a failed gas sensor speaks for a warning about it, but not for a critical alarm', () => {
  const statuses = { ...house('a').statuses, co2: 'failed' };
  const critical = alarm('critical_failure', 'critical');
  const alarms = [alarm('sensor_malfunction', 'warning'), critical];
  expect(unseenAlarms(house('a', {}, { statuses, alarms }))).toEqual([critical]);
});
