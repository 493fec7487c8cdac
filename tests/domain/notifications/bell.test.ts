import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Alert } from '../../../src/domain/api/alerts';
import { catchUp, EMPTY_LOG, withReadState } from '../../../src/domain/notifications/bell-log';
import { describeBell } from '../../../src/domain/notifications/describe-bell';
import {
  DEFAULT_DELIVERY_SETTINGS,
  type DeliveryChanges,
  withChanges,
} from '../../../src/domain/notifications/settings';

const START = Date.parse('2026-06-10T03:00:00Z');
const minute = (minutes: number) => START + minutes * 60_000;
const iso = (minutes: number) => new Date(minute(minutes)).toISOString();
const minutesOf = (at: string | null) => (Date.parse(at ?? '') - START) / 60_000;
const threshold = (offlineThreshold: number) => ({ connectionTimeouts: { offlineThreshold } });

function alarm(fields: Partial<Alert> = {}) {
  return {
    id: 'heat',
    device_id: 'house-2',
    alert_type: 'temperature_high',
    severity: 'critical',
    timestamp: iso(0),
    sounded_at: fields.timestamp ?? iso(0),
    details: {},
    value: 35,
    threshold: 30,
    resolved_at: null,
    acknowledged_at: null,
    ...fields,
  } as Alert;
}

/** A silence that is noticed a minute after it starts. */
function outage(from: number, until?: number, id = `outage-${from}`) {
  return alarm({
    id,
    alert_type: 'device_offline',
    timestamp: iso(from + 1),
    details: { silent_since: iso(from) },
    ...(until !== undefined && { resolved_at: iso(until), resolved_reason: 'reconnected' }),
  });
}

function openBell(changes: DeliveryChanges = {}, timeZone = 'UTC') {
  const alerts = new Map<string, Alert>();
  let settings = withChanges({ ...DEFAULT_DELIVERY_SETTINGS, emailUnavailable: null }, changes);
  let log = EMPTY_LOG;

  /** `changed` are the alarms that are new, or no longer as they were. */
  function look(minutes: number, ...changed: Alert[]) {
    const newIds = changed.map(({ id }) => id).filter((id) => !alerts.has(id));
    for (const alert of changed) alerts.set(alert.id, alert);
    const facts = { alerts, newIds, settings, now: minute(minutes), timeZone };
    log = catchUp(log, facts);
    return describeBell(log, facts);
  }

  return {
    look,
    told: (...args: Parameters<typeof look>) =>
      look(...args)
        .rows.map(({ at, event }) => `${minutesOf(at)} ${event}`)
        .reverse(),
    change(minutes: number, to: DeliveryChanges) {
      look(minutes);
      settings = withChanges(settings, to);
    },
    remove(id: string) {
      log = withReadState(log, { removed: [id] });
    },
  };
}

describe('an outage', () => {
  it('is told at once, each ten minutes for an hour, each hour after, and at its end', () => {
    expect(openBell().told(500, outage(0, 185))).toEqual([
      '1 raised',
      ...[10, 20, 30, 40, 50, 60].map((at) => `${at} still_offline`),
      '120 critical_offline',
      '180 critical_offline',
      '185 resolved',
    ]);
    const { rows } = openBell().look(12, outage(0, 11));
    expect(rows.map(({ type }) => type)).toEqual(['success', 'critical', 'critical']);
  });

  it('gives the same rows however often the bell is looked at', () => {
    const looks = fc.array(fc.integer({ min: 1, max: 184 }));
    const property = fc.property(looks, fc.integer({ min: 1, max: 60 }), (minutes, wait) => {
      const bell = openBell(threshold(wait));
      for (const at of minutes.sort((a, b) => a - b)) bell.look(at, outage(0));
      expect(bell.told(200, outage(0, 185))).toEqual(
        openBell(threshold(wait)).told(200, outage(0, 185)),
      );
    });
    fc.assert(property, { seed: 1 });
  });

  it('is told again when it is a second one within five minutes', () => {
    const told = openBell().told(4, outage(0, 2), outage(2.5));
    expect(told).toEqual(['1 raised', '2 resolved', '3.5 raised']);
  });

  it("waits for the user's offline threshold, and a shorter one is never told", () => {
    const bell = openBell(threshold(15));
    expect(bell.look(5, outage(0))).toMatchObject({ rows: [], next_at: iso(15) });
    expect(bell.told(20)).toEqual(['15 raised', '20 still_offline']);
    expect(bell.look(20, { ...outage(0), acknowledged_at: iso(20) }).next_at).toBe(iso(30));
    expect(openBell(threshold(15)).told(30, outage(0, 14))).toEqual([]);
  });

  it.each([
    ['enablePeriodicReminders', 'still_offline'],
    ['enableCriticalAlerts', 'critical_offline'],
    ['enableReconnectionAlerts', 'resolved'],
  ])('with %s off, has no %s, even once that is on again', (name, event) => {
    const rest = openBell()
      .told(200, outage(0, 185))
      .filter((line) => !line.includes(event));
    const bell = openBell({ connectionNotifications: { [name]: false } });
    expect(bell.told(200, outage(0, 185))).toEqual(rest);
    bell.change(201, { connectionNotifications: { [name]: true } });
    expect(bell.told(202)).toEqual(rest);
  });

  it('that was told goes on to its end, whatever the threshold becomes', () => {
    const bell = openBell();
    bell.look(2, outage(0));
    bell.change(3, threshold(60));
    expect(bell.told(12, outage(0, 11))).toEqual(['1 raised', '10 still_offline', '11 resolved']);
  });

  it('is told from the moment that the threshold is lowered, and not before', () => {
    const bell = openBell(threshold(60));
    bell.look(2, outage(0));
    bell.change(25, threshold(1));
    expect(bell.told(30)).toEqual(['25 raised', '30 still_offline']);
  });

  it('ends with its end, even one that is learnt of late', () => {
    const bell = openBell();
    bell.look(11, outage(0));
    expect(bell.told(12, outage(0, 8))).toEqual(['1 raised', '10 still_offline', '11 resolved']);
  });

  it('does not end in a reconnection when the device was removed', () => {
    const removed = { ...outage(0, 5), resolved_reason: 'device_removed' as const };
    expect(openBell().told(30, removed)).toEqual(['1 raised']);
  });

  it('of a month keeps its newest 50 rows', () => {
    const lines = openBell().told(30 * 24 * 60, outage(0));
    expect([lines.length, lines.at(-1)]).toEqual([50, '43200 critical_offline']);
  });

  it('seen with the clock a year ahead does not hide what comes after the correction', () => {
    const bell = openBell();
    bell.look(365 * 24 * 60, outage(0));
    bell.look(5, outage(0, 5));
    const brief = alarm({ timestamp: iso(6), resolved_at: iso(7) });
    expect(bell.look(8, brief).rows[0]?.id).toBe('heat');
  });
});

describe('a flood of silent houses', () => {
  const flood = Array.from({ length: 80 }, (_, house) => outage(1, undefined, `silent-${house}`));

  it('pushes out no open heat alarm, not even one that was cleared', () => {
    const bell = openBell();
    bell.look(0, alarm());
    bell.remove('heat');
    const { rows } = bell.look(300, ...flood);
    expect(rows).toHaveLength(50);
    expect(rows.find(({ id }) => id === 'heat')).toMatchObject({ is_current: false });
  });

  it('leaves room for a new warning', () => {
    const bell = openBell();
    bell.look(3, ...flood);
    const damp = alarm({ id: 'damp', alert_type: 'humidity_high', severity: 'warning' });
    const { rows } = bell.look(5, { ...damp, timestamp: iso(5) });
    expect(rows.map(({ id }) => id)).toContain('damp');
  });
});

it('an unanswered alarm repeats at the reminder interval, counted from its last sounding', () => {
  const repeats = (alert: Alert, minutes: number, reminderInterval: number) =>
    openBell({ connectionNotifications: { reminderInterval } })
      .look(minutes, alert)
      .reminders.map(({ at }) => minutesOf(at));
  expect(repeats(alarm(), 4.9, 5)).toEqual([]);
  expect(repeats(alarm(), 11, 5)).toEqual([10]);
  expect(repeats(alarm(), 11, 3)).toEqual([9]);
  expect(repeats(alarm({ sounded_at: iso(8) }), 11, 5)).toEqual([]);
  expect(repeats(alarm({ acknowledged_at: iso(8) }), 11, 5)).toEqual([]);
  expect(openBell().look(11, alarm()).next_at).toBe(iso(15));
});

describe('at 03:00', () => {
  const ALARMS = [
    alarm({ timestamp: iso(-5) }),
    alarm({ id: 'damp', alert_type: 'humidity_high', severity: 'warning' }),
    outage(-9, 0, 'back'),
    alarm({ id: 'away', alert_type: 'system_error', severity: 'warning' }),
  ];
  const namesOf = (notices: { event: string; alert: Alert }[]) =>
    notices
      .map(({ event, alert }) => (event === 'reminder' ? 'repeat' : alert.id))
      .sort()
      .join(' ');

  it.each<[DeliveryChanges, string, string?, string?]>([
    [{}, 'back damp heat repeat'],
    [{ enabled: false }, ''],
    [{ criticalOnly: true }, 'heat repeat'],
    [{ connectionNotifications: { enablePeriodicReminders: false } }, 'back damp heat'],
    [{ criticalAlerts: false }, 'back damp'],
    [{ sensorAlerts: false }, 'back heat repeat'],
    [{ connectionAlerts: false }, 'damp heat repeat'],
    [{ systemAlerts: true }, 'away back damp heat repeat'],
    [{ quietHours: { enabled: true } }, 'heat repeat', 'back damp'],
    [{ quietHours: { enabled: true } }, 'back damp heat repeat', '', 'Asia/Tokyo'],
    [{ quietHours: { enabled: true, end: '02:30' } }, 'back damp heat repeat'],
    [{ quietHours: { enabled: true, start: '07:00' } }, 'back damp heat repeat'],
  ])('%j lets "%s" sound', (changes, aloud, quiet = '', timeZone = 'UTC') => {
    const { rows, reminders } = openBell(changes, timeZone).look(0, ...ALARMS);
    const by = (way: string) =>
      namesOf([...rows, ...reminders].filter((one) => one.manner === way));
    expect([by('aloud'), by('quiet')]).toEqual([aloud, quiet]);
  });

  it('an alarm that began hours ago sounds only if it is still open and unanswered', () => {
    const manner = (fields: Partial<Alert>) => openBell().look(170, alarm(fields)).rows[0]?.manner;
    const fields = [{}, { resolved_at: iso(30) }, { acknowledged_at: iso(169) }];
    expect(fields.map(manner)).toEqual(['aloud', 'none', 'none']);
  });

  it('what is switched off leaves the first tab, and stays in the history', () => {
    const rowsWith = (changes: DeliveryChanges) => openBell(changes).look(0, ...ALARMS).rows;
    const current = (changes: DeliveryChanges) => rowsWith(changes).filter((row) => row.is_current);
    expect(namesOf(current({ criticalOnly: true }))).toBe('back heat');
    expect([current({ enabled: false }).length, rowsWith({ enabled: false }).length]).toEqual([
      0, 5,
    ]);
  });

  it('rows are read by themselves after five minutes, but never a critical one', () => {
    const read = (changes: DeliveryChanges, minutes: number) =>
      namesOf(
        openBell(changes)
          .look(minutes, ...ALARMS)
          .rows.filter((row) => row.is_read),
      );
    expect(read({ autoAcknowledge: true }, 4.9)).toBe('');
    expect(read({ autoAcknowledge: true }, 5)).toBe('away back damp');
    expect(read({}, 60)).toBe('');
  });
});
