// @vitest-environment happy-dom
import { act } from 'react';
import { createRoot, type Root } from 'react-dom/client';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { DEFAULT_DISPLAY_SETTINGS } from '../../../src/domain/displays/display-settings';
import { DEFAULT_LIMITS } from '../../../src/domain/metrics/limits';
import { shareRoom } from '../../../src/kiosk/rotation/room';
import { type Show, useShow } from '../../../src/kiosk/rotation/use-show';
import type { Json } from '../../support/api';

const NOW = '2026-06-10T12:00:00.000Z';
const AN_HOUR_AGO = '2026-06-10T11:00:00.000Z';
const STATUSES = { temperature: 'normal', humidity: 'normal', co2: 'normal', ammonia: 'none' };

const house = (id: string, values = {}) => ({
  id,
  device_id: id,
  house_id: id,
  temperature: 25,
  online: true,
  statuses: STATUSES,
  settings: DEFAULT_LIMITS,
  ...values,
});

const alarm = (device_id: string, fields = {}) => ({
  id: `alarm of ${device_id}`,
  device_id,
  house_id: device_id,
  alert_type: 'temperature_high',
  severity: 'critical',
  value: 31,
  threshold: 30,
  timestamp: NOW,
  sounded_at: NOW,
  acknowledged_at: null,
  ...fields,
});

let root: Root;
let show: Show;
let given: Json;

function Probe({ houses, alarms, settings, ...rest }: Json) {
  show = useShow({
    summary: {
      now: NOW,
      latest_readings: houses,
      alarms,
      houses: houses.map(({ id }) => ({ id, name: id, values: {}, sensors: [] })),
    },
    settings: { ...DEFAULT_DISPLAY_SETTINGS, slides: ['houses', 'house'], ...settings },
    room: shareRoom({ width: 82, height: 36 }, houses.length, 1),
    ...rest,
  });
  return null;
}

function give(change: Json = {}) {
  given = { ...given, ...change };
  act(() => root.render(<Probe {...given} />));
}

function pass(seconds: number) {
  for (let second = 0; second < seconds; second += 1) act(() => void vi.advanceTimersByTime(1000));
}

const press = (key: string) => act(() => void dispatchEvent(new KeyboardEvent('keydown', { key })));

/** What is shown now, and after each of the next turns. */
function watch(count: number, seconds = 15, describe = () => show.slide.key) {
  return Array.from({ length: count }, (_, turn) => {
    if (turn > 0) pass(seconds);
    return describe();
  });
}

beforeEach(() => {
  vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true);
  vi.useFakeTimers();
  root = createRoot(document.createElement('div'));
  given = { houses: [house('a'), house('b')], alarms: [], isLive: true, languages: ['en'] };
});

afterEach(() => {
  act(() => root.unmount());
  expect(vi.getTimerCount()).toBe(0);
  vi.useRealTimers();
});

describe('the rotation', () => {
  it('starts on all houses and goes round, leaving out the alarms while there are none', () => {
    give({ settings: DEFAULT_DISPLAY_SETTINGS });
    expect(watch(9).join(' ')).toBe(
      'houses/0 house/a house/b houses/again/0 charts/a charts/b houses/again/1 health/0 houses/0',
    );
  });

  it.each([
    [['houses', 'house', 'charts', 'health']],
    [['house', 'houses', 'charts']],
    [['health', 'house', 'houses']],
  ])('of %j shows all 40 houses at least every third slide', (slides) => {
    give({ houses: Array.from({ length: 40 }, (_, id) => house(`${id}`)), settings: { slides } });
    const kinds = Array.from({ length: 130 }, () => {
      press('ArrowRight');
      return show.slide.kind === 'houses' ? 'O' : '-';
    });
    expect(kinds.join('')).not.toContain('---');
  });

  it('adds no overview to a display that was set to have none', () => {
    give({ settings: { slides: ['house', 'charts'] } });
    expect(watch(5).join(' ')).toBe('house/a house/b charts/a charts/b house/a');
  });

  it('turns to a house that gets into trouble, once the slide that is on has had its time', () => {
    const calm = [...'abcd'].map((id) => house(id));
    give({ houses: [...calm, house('e')], settings: { slides: ['houses', 'house', 'charts'] } });
    pass(60);
    const damp = house('e', { humidity: 80, statuses: { ...STATUSES, humidity: 'high' } });
    give({ houses: [...calm, damp] });
    expect(watch(4).join(' ')).toBe('house/c houses/0 house/e charts/e');
  });

  it('is not delayed by new data', () => {
    give();
    pass(14);
    give({ houses: [house('a'), house('b'), house('c')] });
    pass(1);
    expect(show.slide.key).toBe('house/a');
  });

  it('stays on all houses while the server does not answer', () => {
    give();
    pass(15);
    give({ isLive: false });
    expect(watch(3)).toEqual(['houses/0', 'houses/0', 'houses/0']);
  });

  it('shows each slide in both languages, even when a round has an even number', () => {
    give({ houses: [house('a')], languages: ['en', 'ar'] });
    const seen = watch(4, 15, () => `${show.slide.key} ${show.language}`);
    expect(seen.sort()).toEqual(['house/a ar', 'house/a en', 'houses/0 ar', 'houses/0 en']);
  });

  it.each([
    ['en', 'ArrowRight', 'ArrowLeft'],
    ['ar', 'ArrowLeft', 'ArrowRight'],
  ])('in %s goes on with %s and back with %s', (language, on, back) => {
    give({ languages: [language] });
    press(on);
    expect(show.slide.key).toBe('house/a');
    press(back);
    press(back);
    expect(show.slide.key).toBe('house/b');
  });

  it('pauses on OK, and resumes by itself after two minutes', () => {
    give();
    press('Enter');
    pass(119);
    expect(show).toMatchObject({ isPaused: true, slide: { key: 'houses/0' } });
    pass(16);
    expect(show).toMatchObject({ isPaused: false, slide: { key: 'house/a' } });
  });
});

describe('a critical alarm', () => {
  it('holds even a paused screen for a minute, then returns every other slide until acknowledged', () => {
    give();
    press('Enter');
    give({ alarms: [alarm('a')] });
    expect(watch(2, 59)).toEqual(['take-over/0', 'take-over/0']);
    pass(1);
    expect(watch(4)).toEqual(['houses/0', 'take-over/0', 'house/a', 'take-over/0']);

    give({ alarms: [alarm('a', { acknowledged_at: NOW })] });
    expect(watch(3)).toEqual(['houses/0', 'house/a', 'house/b']);
  });

  it('holds the screen anew when it sounds again', () => {
    give({ alarms: [alarm('a', { sounded_at: AN_HOUR_AGO, acknowledged_at: AN_HOUR_AGO })] });
    give({ alarms: [alarm('a')] });
    expect(watch(2, 59)).toEqual(['take-over/0', 'take-over/0']);
  });

  it('that is old at the start only returns, and within 30 seconds however slow the slides', () => {
    give({ alarms: [alarm('a', { sounded_at: AN_HOUR_AGO })], settings: { seconds: 600 } });
    expect(watch(3, 30)).toEqual(['houses/0', 'take-over/0', 'house/a']);
  });

  it('is the only kind that takes over', () => {
    give({ alarms: [alarm('a', { alert_type: 'humidity_high', severity: 'warning' })] });
    expect(watch(3)).toEqual(['houses/0', 'house/a', 'house/b']);
  });

  it('shares pages of four, the worst air first, each page in both languages', () => {
    const temperatures = { a: 31, b: 39, c: 34, d: 29.8 };
    const hot = Object.entries(temperatures).map(([id, temperature]) => house(id, { temperature }));
    const alarms = [
      ...hot.map(({ id }) => alarm(id)),
      alarm('e', { alert_type: 'device_offline' }),
    ];
    give({ houses: [...hot, house('e')], alarms, languages: ['en', 'ar'] });
    expect(show.urgent.map(({ device_id }) => device_id).join('')).toBe('bcade');
    expect(watch(4, 10, () => `${show.slide.page} ${show.language}`)).toEqual([
      '0 en',
      '0 ar',
      '1 en',
      '1 ar',
    ]);
  });
});
