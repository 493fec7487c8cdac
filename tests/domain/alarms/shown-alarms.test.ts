import { expect, test } from 'vitest';
import type { AlarmKind, Severity } from '../../../src/domain/alarms/kinds';
import { shownAlarms } from '../../../src/domain/alarms/shown-alarms';

const alarm = (alert_type: AlarmKind, severity: Severity, device_id = 'a', minute = 10) => ({
  alert_type,
  severity,
  device_id,
  timestamp: `2026-03-01T06:${minute}:00Z`,
});

test('connection alarms come first, then critical, warning and info, newest first in each', () => {
  const expected = [
    alarm('device_offline', 'critical', 'b', 10),
    alarm('co2_high', 'critical', 'a', 30),
    alarm('temperature_high', 'critical', 'a', 20),
    alarm('humidity_low', 'warning', 'a', 40),
    alarm('system_error', 'info', 'a', 50),
  ];
  expect(shownAlarms(Object.freeze([...expected].reverse()))).toEqual(expected);
});

test('high ammonia hides the warning of its own house only', () => {
  const high = alarm('ammonia_high', 'critical', 'a');
  const elsewhere = alarm('ammonia_warning', 'warning', 'b');
  const open = [alarm('ammonia_warning', 'warning', 'a'), elsewhere, high];
  expect(shownAlarms(open)).toEqual([high, elsewhere]);
});
