import { describe, expect, it } from 'vitest';
import { withEnded } from '../../../src/app/notifications/ended-alarms';
import { createNews } from '../../../src/app/notifications/news';
import { noticeTitle } from '../../../src/app/notifications/notice-text';
import { noticesOf, remindersOf } from '../../../src/app/notifications/notices';
import {
  type Changes,
  type Settings,
  toDelivery,
} from '../../../src/app/notifications/settings/settings';
import type { Alert } from '../../../src/domain/api/alerts';
import { loadAppMessages } from '../../../src/i18n/app-messages';
import { createI18n } from '../../../src/i18n/create-i18n';
import type { Json } from '../../support/api';
import { alarm, iso, minute, outage, settingsWith } from './samples';

const i18n = createI18n('en', await loadAppMessages('en'));

const noticesAt = (alerts: Alert[], minutes: number, local: Changes<Settings['local']> = {}) =>
  noticesOf(alerts, toDelivery(settingsWith({ local })), minute(minutes));

const told = (...args: Parameters<typeof noticesAt>) =>
  noticesAt(...args)
    .map((notice) => `${(notice.at - minute(0)) / 60_000} ${noticeTitle(i18n, notice)}`)
    .reverse();

describe('an outage', () => {
  it('is told at once, each ten minutes for an hour, each hour after, and at its end', () => {
    expect(told([outage(0, 185)], 500)).toEqual([
      '1 Device Disconnected',
      ...[10, 20, 30, 40, 50, 60].map((at) => `${at} Device Still Offline`),
      '120 Device Critical Offline',
      '180 Device Critical Offline',
      '185 Device Reconnected',
    ]);
    expect(noticesAt([outage(0, 11)], 12).map(({ type }) => type)).toEqual([
      'success',
      'critical',
      'critical',
    ]);
  });

  it('is told again when it is a second one within five minutes', () => {
    expect(told([outage(0, 2), outage(2.5)], 4)).toEqual([
      '1 Device Disconnected',
      '2 Device Reconnected',
      '3.5 Device Disconnected',
    ]);
  });

  it("waits for the user's offline threshold, and a shorter one is never told", () => {
    const patient = { connectionTimeouts: { offlineThreshold: 15 } };
    expect(told([outage(0)], 14.9, patient)).toEqual([]);
    expect(told([outage(0, 14)], 30, patient)).toEqual([]);
    expect(told([outage(0)], 20, patient)).toEqual([
      '15 Device Disconnected',
      '20 Device Still Offline',
    ]);
  });

  it.each([
    ['enablePeriodicReminders', 'Still Offline'],
    ['enableCriticalAlerts', 'Critical Offline'],
    ['enableReconnectionAlerts', 'Reconnected'],
  ])('with %s off, loses only "%s"', (name, words) => {
    const all = told([outage(0, 185)], 200);
    expect(told([outage(0, 185)], 200, { connectionNotifications: { [name]: false } })).toEqual(
      all.filter((line) => !line.includes(words)),
    );
  });

  it('does not end in "Reconnected" when the device was removed', () => {
    const removed = { ...outage(0, 5), resolved_reason: 'device_removed' as const };
    expect(told([removed], 30)).toEqual(['1 Device Disconnected']);
  });

  it('of a month keeps its newest 50 notices', () => {
    const lines = told([outage(0)], 30 * 24 * 60);
    expect(lines).toHaveLength(50);
    expect(lines.at(-1)).toBe('43200 Device Critical Offline');
  });
});

it('an unanswered alarm repeats at the reminder interval, counted from its last sounding', () => {
  const repeats = (alert: Alert, minutes: number, reminderInterval: number) => {
    const settings = settingsWith({ local: { connectionNotifications: { reminderInterval } } });
    return remindersOf([alert], toDelivery(settings), minute(minutes)).map(({ at }) => at);
  };
  expect(repeats(alarm(), 4.9, 5)).toEqual([]);
  expect(repeats(alarm(), 11, 5)).toEqual([minute(10)]);
  expect(repeats(alarm(), 11, 3)).toEqual([minute(9)]);
  expect(repeats(alarm({ sounded_at: iso(8) }), 11, 5)).toEqual([]);
});

describe('news', () => {
  function newsOver(...looks: [number, ...Alert[]][]) {
    const newsIn = createNews();
    return looks.map(([at, ...alerts]) =>
      newsIn(noticesAt(alerts, at), minute(at)).map(({ event }) => event),
    );
  }

  it('is an alarm once, and again when it sounds again', () => {
    const worse = alarm({ sounded_again: 'worsened', sounded_at: iso(2) });
    expect(newsOver([-1], [0, alarm()], [1, alarm()], [2, worse], [20, worse])).toEqual([
      [],
      ['raised'],
      [],
      ['worsened'],
      [],
    ]);
  });

  it('is not what happened before the page was opened', () => {
    expect(newsOver([3, alarm()], [3.1, alarm(), outage(0, 2)]).flat()).toEqual([]);
  });

  it('is only the end of an outage that came and went between two looks', () => {
    expect(newsOver([0], [3, outage(0, 2)]).flat()).toEqual(['resolved']);
  });
});

it('on a basic server, an outage ends when it leaves the summary with its device back', () => {
  const summary = (at: number, devices: Json[]): Json => ({
    now: iso(at),
    alarms: [],
    latest_readings: devices,
  });
  const back = withEnded([outage(0)], summary(4, [{ device_id: 'house-2', online: true }]));
  expect(told(withEnded(back, summary(30, [])), 30)).toEqual([
    '1 Device Disconnected',
    '4 Device Reconnected',
  ]);
  expect(told(withEnded([outage(0)], summary(4, [])), 30)).toEqual(['1 Device Disconnected']);
});
