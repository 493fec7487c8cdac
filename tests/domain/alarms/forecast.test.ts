import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { conditionKey, describeHouse } from '../../../src/domain/alarms/house-view';
import { takeCall } from '../../../src/domain/alarms/watch';
import { newHouseState } from '../../../src/domain/alarms/watch-state';
import { staleHouse } from '../../../src/domain/condition/farm-condition';
import { judgeReading, type Runs } from '../../../src/domain/metrics/faults';
import { DEFAULT_LIMITS } from '../../../src/domain/metrics/limits';
import { MINUTE_MS } from '../../../src/domain/time/durations';
import { hasSharedData, NO_SHARED_DATA, sharedDataPath } from '../../support/shared-data';
import { IS_SWEEP } from '../../support/sweep';
import { NEW_RULES, oneBox } from './rules';

const START = Date.parse('2026-03-01T06:00:00Z');

type Row = [at: number, temperature: number];

function play(rows: Row[], rules = NEW_RULES) {
  let state = newHouseState();
  let runs: Runs | null = null;
  const devices = [{ device_id: 'box', sensors: rules.device.sensors }];
  return rows.map(([at, temperature]) => {
    const judged = judgeReading(at, { temperature }, runs);
    runs = judged.runs;
    const readings = [{ at, values: judged.values }];
    const result = takeCall(state, rules, { device: 1, readings, clockOffsetMs: 0 }, at);
    state = result.state;
    const seenAt = (now: number) =>
      describeHouse({ house: { id: 'h', name: 'H' }, state: result.state, rules, devices }, now);
    return { at, temperature, ...result, seenAt, forecast: seenAt(at).forecast };
  });
}

/** Straight lines between corners, each a minute and a temperature. */
function path(corners: Row[], everyMinutes = 1): Row[] {
  const [end = 0] = corners.at(-1) ?? [];
  return Array.from({ length: end / everyMinutes + 1 }, (_, index) => {
    const minute = index * everyMinutes;
    const next = Math.max(
      1,
      corners.findIndex(([at]) => at >= minute),
    );
    const [[from, a] = [0, 0], [to, b] = [0, 0]] = corners.slice(next - 1);
    return [START + minute * MINUTE_MS, a + ((b - a) * (minute - from)) / (to - from)];
  });
}

const parse = (text: string) => text.split(', ').map((pair) => pair.split(' ').map(Number) as Row);
const ending = (corners: string, every = 1) => play(path(parse(corners), every)).at(-1);

describe('the time to a limit', () => {
  it.each([
    ['a steady climb', '0 26, 28 28.8', 1, { side: 'high', limit: 30, minutes: 12 }],
    ['a steady fall', '0 24, 30 21', 1, { side: 'low', limit: 20, minutes: 10 }],
    ['a climb told every five minutes', '0 26, 30 29', 5, { side: 'high', limit: 30, minutes: 10 }],
    [
      'six minutes of stopped fans',
      '0 23, 30 23, 36 26',
      1,
      { side: 'high', limit: 30, minutes: 8 },
    ],
    ['a limit that is close', '0 26, 39 29.9', 1, { side: 'high', limit: 30, minutes: 5 }],
  ])('is told for %s', (_, corners, every, forecast) => {
    expect(ending(corners, every)?.forecast).toEqual(forecast);
  });

  it.each([
    ['a level house', '0 29.8, 40 29.8'],
    ['one jump', '0 25, 30 25, 31 29, 37 29'],
    ['a climb that has turned', '0 26, 30 29, 31 28.9'],
    ['a climb that has stopped', '0 26, 30 29, 34 29'],
    ['a limit that is far', '0 22, 30 25'],
    ['a climb that the controller turned back an hour ago', '0 29.5, 30 26, 58 28.8'],
    ['a limit that is passed', '0 27, 35 30.5'],
  ])('is not told for %s', (_, corners) => {
    expect(ending(corners)?.forecast).toBeUndefined();
  });

  it('is not told of old values, or without the server, or in a paused house', () => {
    const { at = 0, seenAt } = ending('0 26, 28 28.8') ?? {};
    expect(seenAt?.(at + 4 * MINUTE_MS).forecast).toBeUndefined();
    expect(seenAt && staleHouse(seenAt(at)).forecast).toBeUndefined();
    const paused = oneBox({ mode: { mode: 'paused', until: at + MINUTE_MS } });
    expect(play(path(parse('0 26, 28 28.8')), paused).at(-1)?.forecast).toBeUndefined();
  });

  it('raises no alarm, wakes no screen, and is stored once in five minutes', () => {
    const steps = play(path(parse('0 26, 30 29')));
    expect(steps.flatMap(({ events }) => events)).toEqual([]);
    expect(new Set(steps.map(({ state, at }) => conditionKey(state, NEW_RULES, at))).size).toBe(1);
    expect(new Set(steps.map(({ state }) => state.course)).size).toBe(7);
  });
});

/** A forecast is judged as it first appeared, and has come true within twice its time or not. */
function score(rows: Row[], [temperatureLow, temperatureHigh]: readonly [number, number]) {
  const limits = { ...DEFAULT_LIMITS, temperatureLow, temperatureHigh };
  const steps = play(rows, oneBox({ ownLimits: [{ from: 0, limits }] }));
  const foretold = new Set<number>();
  let [forecasts, cameTrue, crossings, lastShown] = [0, 0, 0, 0];
  steps.forEach(({ at, events, forecast }, index) => {
    const isCrossing = ({ type, kind }: (typeof events)[number]) =>
      type === 'raised' && kind.startsWith('temperature');
    crossings += events.filter(isCrossing).length;
    if (!forecast) return;
    const crossing = steps
      .slice(index, index + 60)
      .filter((later) => later.at <= at + 2 * forecast.minutes * MINUTE_MS)
      .find((later) => later.events.some(isCrossing));
    if (crossing) foretold.add(crossing.at);
    if (at - lastShown > 5 * MINUTE_MS) {
      forecasts += 1;
      cameTrue += Number(Boolean(crossing));
    }
    lastShown = at;
  });
  return { forecasts, cameTrue, crossings, foretold: foretold.size };
}

const TITLE = hasSharedData ? '30 days of a real house' : NO_SHARED_DATA;

describe.runIf(IS_SWEEP && hasSharedData)(TITLE, () => {
  const log = (): Row[] =>
    readFileSync(sharedDataPath('clean/house-30-days.csv'), 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line): Row => [Date.parse(line.split(',')[0] ?? ''), Number(line.split(',')[1])]);

  it('give the figures of the manual under the default limits', () => {
    expect(score(log(), [20, 30])).toEqual({
      forecasts: 18,
      cameTrue: 10,
      crossings: 76,
      foretold: 10,
    });
  });

  it('give those of the manual under six other pairs of limits', () => {
    const pairs = [
      [18, 26],
      [19, 27],
      [21, 28],
      [22, 29],
      [23, 31],
      [24, 32],
    ] as const;
    const scores = pairs.map((pair) => score(log(), pair));
    const total = (name: keyof (typeof scores)[number]) =>
      scores.reduce((sum, each) => sum + each[name], 0);
    expect([total('cameTrue'), total('forecasts'), total('foretold'), total('crossings')]).toEqual([
      79, 146, 70, 1075,
    ]);
  }, 120_000);
});
