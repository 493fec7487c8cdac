import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  checkWatch,
  nextCheckAt,
  takeCall,
  type WatchResult,
} from '../../../src/domain/alarms/watch';
import { newHouseState } from '../../../src/domain/alarms/watch-state';
import {
  isStuckValue,
  judgeReading,
  type RawValues,
  type Runs,
} from '../../../src/domain/metrics/faults';
import { METRICS } from '../../../src/domain/metrics/metrics';
import { hasSharedData, NO_SHARED_DATA, sharedDataPath } from '../../support/shared-data';
import { NEW_RULES } from './rules';

type Row = { at: number; raw: RawValues };

const cellsOf = (file: string) =>
  readFileSync(sharedDataPath(file), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.replaceAll('"', '').split(','));

function cleanLog(name: string): Row[] {
  const [[, ...metrics] = [], ...rows] = cellsOf(`clean/${name}.csv`);
  return rows.map(([time = '', ...cells]) => ({
    at: Date.parse(time),
    raw: Object.fromEntries(cells.flatMap((cell, i) => (cell ? [[metrics[i], +cell]] : []))),
  }));
}

const aranetLog = (): Row[] =>
  cellsOf('as-saved/aranet4.csv')
    .slice(1)
    .map(([, co2, temperature, humidity], row) => ({
      at: row * 300_000,
      raw: { co2: Number(co2), temperature: Number(temperature), humidity: Number(humidity) },
    }));

const hoboLog = (): Row[] =>
  cellsOf('as-saved/hobo.csv')
    .slice(2)
    .filter(([, , temperature]) => temperature)
    .map(([, time, temperature, humidity]) => ({
      at: Date.parse(`${time} UTC`),
      raw: { temperature: Number(temperature), humidity: Number(humidity) },
    }));

/** Plays a log as a new device's live readings, under the default settings. */
function play(rows: Row[]) {
  const alarms: Record<string, number> = {};
  let state = newHouseState();
  let runs: Runs | null = null;
  let stuck = 0;
  let now = 0;
  function keep(result: WatchResult) {
    state = result.state;
    for (const { type, kind } of result.events) {
      if (type === 'raised') alarms[kind] = (alarms[kind] ?? 0) + 1;
    }
  }
  for (const { at, raw } of rows) {
    for (let due = nextCheckAt(state, NEW_RULES, now); due !== null && due < at; ) {
      keep(checkWatch(state, NEW_RULES, due));
      due = nextCheckAt(state, NEW_RULES, due);
    }
    now = at;
    const { values, runs: after } = judgeReading(at, raw, runs);
    runs = after;
    stuck += METRICS.filter(
      (metric) => values[metric] && isStuckValue(metric, values[metric]),
    ).length;
    keep(
      takeCall(state, NEW_RULES, { device: 1, readings: [{ at, values }], clockOffsetMs: 0 }, at),
    );
  }
  return { alarms, stuck };
}

describe.skipIf(!hasSharedData)(hasSharedData ? 'real logs, played live' : NO_SHARED_DATA, () => {
  it.each([
    [
      'house-30-days',
      {
        temperature_high: 58,
        temperature_low: 18,
        humidity_high: 52,
        humidity_low: 19,
        device_offline: 1,
      },
    ],
    [
      'house-1282-gases',
      {
        co2_high: 36,
        ammonia_high: 21,
        ammonia_warning: 1,
        device_offline: 12,
        sensor_malfunction: 12,
      },
    ],
    [
      'house-1283-gases',
      { co2_high: 12, ammonia_high: 21, ammonia_warning: 50, device_offline: 13 },
    ],
  ])('%s raises only these alarms, and no sensor is called stuck', (name, alarms) => {
    expect(play(cleanLog(name))).toEqual({ alarms, stuck: 0 });
  });

  it('call no sensor stuck in a still office, or in an hourly log', () => {
    expect([play(aranetLog()).stuck, play(hoboLog()).stuck]).toEqual([0, 0]);
  });
});
