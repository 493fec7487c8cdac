import { expect, test } from 'vitest';
import { ALARM_KINDS } from '../../src/domain/codes/alarm-kinds';
import { type AlarmFacts, alarmAdvice, alarmMessage } from '../../src/i18n/alarm-text';
import { serverI18n } from '../../src/i18n/server-i18n';

const english = serverI18n('en');
const arabic = serverI18n('ar');

const facts = (given: Partial<AlarmFacts>): AlarmFacts => ({
  alert_type: 'temperature_high',
  house_name: null,
  device_name: 'House 1',
  sensors: [],
  value: null,
  threshold: null,
  details: {},
  timestamp: '2026-03-01T06:30:00Z',
  ...given,
});

test('a limit alarm names the house, the value and the limit', () => {
  expect(alarmMessage(english, facts({ value: 31.2, threshold: 30 }))).toBe(
    'House 1: Temperature too high. Reached 31.2\u00a0°C, above the limit of 30\u00a0°C.',
  );
});

test('Arabic isolates the name and each number, so that a minus sign stays in front', () => {
  const text = alarmMessage(
    arabic,
    facts({ alert_type: 'temperature_low', value: -2.5, threshold: 20 }),
  );
  expect(text).toContain('\u2068House 1\u2069');
  expect(text).toContain('\u2066-2.5\u00a0°C\u2069');
  expect(text).toContain('\u206620\u00a0°C\u2069');
});

test('a silence is counted up to the alarm, or up to now when that is given', () => {
  const details = { silent_since: '2026-03-01T06:28:00Z' };
  const offline = facts({ alert_type: 'device_offline', details });
  expect(alarmMessage(english, offline)).toContain('No data for 2 minutes.');
  const later = Date.parse('2026-03-01T06:45:00Z');
  expect(alarmMessage(english, offline, later)).toContain('No data for 17 minutes.');
});

test.each([
  [-7200, 'behind by 2 hours'],
  [300, 'ahead by 5 minutes'],
])('a clock that is off by %d seconds is said to look wrong', (offset, words) => {
  const offline = facts({
    alert_type: 'device_offline',
    details: { clock_offset_seconds: offset },
  });
  expect(alarmMessage(english, offline)).toContain(`Its clock looks wrong: ${words}.`);
});

test("the server's own silence names no house and does not grow", () => {
  const details = { silent_since: '2026-03-01T03:30:00Z' };
  const outage = facts({ alert_type: 'system_error', device_name: null, details });
  expect(alarmMessage(english, outage, Date.parse('2026-03-09T00:00:00Z'))).toBe(
    'Monitoring was interrupted. The server was not running for 3 hours.',
  );
});

test('a sensor alarm says what is wrong with each sensor', () => {
  const fault = facts({
    alert_type: 'sensor_malfunction',
    details: {
      sensors: [
        { metric: 'temperature', code: 'SUSPICIOUS' },
        { metric: 'humidity', code: 'FAIL' },
      ],
    },
  });
  expect(alarmMessage(english, fault)).toContain(
    'Temperature: reading is stuck. Humidity: sensor failed.',
  );
});

test.each(ALARM_KINDS)('%s is worded in both languages even with no facts', (kind) => {
  const bare = facts({ alert_type: kind, device_name: null });
  const inEnglish = `${alarmMessage(english, bare)} ${alarmAdvice(english, bare)}`;
  expect(inEnglish).toMatch(/^[A-Z][ -~]+\.$/);
  expect(inEnglish).not.toMatch(/null|undefined|NaN/);
  expect(`${alarmMessage(arabic, bare)} ${alarmAdvice(arabic, bare)}`).not.toMatch(/[a-z]/);
});
