import { describe, expect, it } from 'vitest';
import {
  filterHistory,
  HISTORY_FILTERS,
  listedRows,
  mannerOf,
  type Row,
  rowsToAutoRead,
} from '../../../src/app/notifications/notice-rules';
import type { Changes, Settings } from '../../../src/app/notifications/settings/settings';
import { alarm, iso, minute, outage, settingsWith } from './samples';

function row(id: string, type: Row['type'], fields: Partial<Row> = {}): Row {
  const marks = { isRead: false, isRemoved: false };
  return { id, type, event: 'raised', at: minute(0), alert: alarm(), ...marks, ...fields };
}

const heat = row('heat', 'critical');
const damp = row('damp', 'warning', {
  alert: alarm({ alert_type: 'humidity_high', severity: 'warning' }),
});
const back = row('back', 'success', { event: 'resolved', alert: outage(-5, 0) });
const away = row('away', 'warning', {
  alert: alarm({ alert_type: 'system_error', severity: 'warning' }),
});
const repeat = row('repeat', 'critical', { event: 'reminder' });
const ALL = [heat, damp, back, away, repeat];
const ids = (rows: Row[]) => rows.map(({ id }) => id).join(' ');

describe('how a notice interrupts, at 03:00', () => {
  function heard(changes: Changes<Settings>, around = {}, rows = ALL) {
    const by = (way: 'toast' | 'sound' | 'system') =>
      ids(
        rows.filter(
          (each) =>
            mannerOf(each, settingsWith(changes), { timeZone: 'UTC', isPushOn: false, ...around })[
              way
            ],
        ),
      );
    return { toast: by('toast'), sound: by('sound'), system: by('system') };
  }
  const everyWay = (names: string) => ({ toast: names, sound: names, system: names });
  const USUAL = everyWay('heat damp back repeat');

  it.each<[Changes<Settings>, object]>([
    [{}, USUAL],
    [{ local: { enabled: false } }, everyWay('')],
    [{ local: { toastEnabled: false } }, { ...USUAL, toast: '' }],
    [{ local: { soundEnabled: false } }, { ...USUAL, sound: '' }],
    [{ local: { criticalOnly: true } }, everyWay('heat repeat')],
    [
      { local: { connectionNotifications: { enableBrowserNotifications: false } } },
      { ...USUAL, system: '' },
    ],
    [
      { local: { connectionNotifications: { enablePeriodicReminders: false } } },
      everyWay('heat damp back'),
    ],
    [{ push: { criticalAlerts: false } }, everyWay('damp back')],
    [{ push: { sensorAlerts: false } }, everyWay('heat back repeat')],
    [{ push: { connectionAlerts: false } }, everyWay('heat damp repeat')],
    [{ push: { systemAlerts: true } }, everyWay('heat damp back away repeat')],
    [
      { push: { quietHours: { enabled: true } } },
      { ...everyWay('heat repeat'), toast: USUAL.toast },
    ],
    [{ push: { quietHours: { enabled: true, end: '02:30' } } }, USUAL],
    [{ push: { quietHours: { enabled: true, start: '03:30' } } }, USUAL],
  ])('%j', (changes, expected) => {
    expect(heard(changes)).toEqual(expected);
  });

  it("keeps quiet hours by the farm's clock", () => {
    const quiet = { push: { quietHours: { enabled: true } } };
    expect(heard(quiet, { timeZone: 'Asia/Tokyo' })).toEqual(USUAL);
  });

  it('leaves the system notification to push, where that is on', () => {
    expect(heard({}, { isPushOn: true })).toEqual({ ...USUAL, system: '' });
  });

  it('does not go on about an outage that someone has acknowledged', () => {
    const still = (id: string, acknowledged_at: string | null) =>
      row(id, 'critical', { event: 'still_offline', alert: { ...outage(-10), acknowledged_at } });
    const rows = [still('open', null), still('answered', iso(-1))];
    expect(heard({}, {}, rows)).toEqual(everyWay('open'));
  });
});

describe('the panel', () => {
  it('lists ten, or as many as the user asks', () => {
    const many = Array.from({ length: 30 }, () => heat);
    expect(listedRows(many, settingsWith())).toHaveLength(10);
    expect(listedRows(many, settingsWith({ local: { maxNotifications: 25 } }))).toHaveLength(25);
  });

  it('leaves out what was removed or is switched off', () => {
    const rows = [heat, damp, { ...repeat, isRemoved: true }];
    expect(ids(listedRows(rows, settingsWith()))).toBe('heat damp');
    expect(ids(listedRows(rows, settingsWith({ local: { criticalOnly: true } })))).toBe('heat');
    expect(ids(listedRows(rows, settingsWith({ local: { enabled: false } })))).toBe('');
  });

  it('filters its history', () => {
    const rows = [{ ...heat, isRead: true, isRemoved: true }, damp, back];
    const found = HISTORY_FILTERS.map((filter) => [filter, ids(filterHistory(rows, filter))]);
    expect(Object.fromEntries(found)).toEqual({
      all: 'heat damp back',
      unread: 'damp back',
      critical: 'heat',
      warning: 'damp',
      info: 'back',
    });
  });

  it('auto-acknowledges after five minutes, and never a critical alarm', () => {
    const auto = settingsWith({ local: { autoAcknowledge: true } });
    expect(ids(rowsToAutoRead(ALL, auto, minute(4.9)))).toBe('');
    expect(ids(rowsToAutoRead(ALL, auto, minute(5)))).toBe('damp back away');
    expect(ids(rowsToAutoRead(ALL, settingsWith(), minute(60)))).toBe('');
  });
});
