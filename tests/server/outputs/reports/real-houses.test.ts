/*
 * The expected figures use nothing from src: the files are split by hand, a day is the date as it
 * is written, and hours are found by asking what was known every 10 seconds.
 */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, DAY, HOUR } from '../../../support/house';
import { hasSharedData, NO_SHARED_DATA, sharedDataPath } from '../../../support/shared-data';

const TICK = 10_000;
/** Three minutes a day, for the ticks and for taking one pace for a whole day. */
const SLACK_HOURS = 0.05;
const ROSS = [30, 28, 27, 26, 25, 24, 23, 22, 21, 20];

const HOUSES = [
  { file: 'house-30-days.csv', placed: '2023-08-16', ended: '2023-09-14' },
  { file: 'house-1282-gases.csv', placed: '2025-08-20', ended: '2025-09-03' },
  { file: 'house-1283-gases.csv', placed: '2025-08-20', ended: '2025-09-03' },
];

function readLog(file: string) {
  const [head = '', ...lines] = readFileSync(sharedDataPath(`clean/${file}`), 'utf8')
    .trim()
    .split(/\r?\n/);
  const metrics = head.split(',').slice(1);
  const rows = lines.map((line): Json => {
    const [timestamp, ...cells] = line.split(',');
    const values = cells.flatMap((cell, index) => (cell ? [[metrics[index], Number(cell)]] : []));
    return { timestamp, ...Object.fromEntries(values) };
  });
  return { metrics, rows };
}

function rangeOn(metric: string, day: number): [number, number] {
  const [from = 20, to = 20] = ROSS.slice(Math.floor(day / 3));
  const tenths = Math.round((from + ((to - from) * (day % 3)) / 3) * 10);
  if (metric === 'temperature') return [(tenths - 30) / 10, (tenths + 50) / 10];
  return metric === 'humidity' ? [40, 70] : [0, metric === 'co2' ? 3000 : 20];
}

function seriesOf(rows: Json[], metric: string) {
  return rows
    .filter((row) => metric in row)
    .map((row) => {
      const value: number = row[metric];
      const isFailed = value === 0 && metric !== 'ammonia';
      const isDoubted = isFailed || (metric === 'co2' && value < 350);
      const date = row.timestamp.slice(0, 10);
      return { at: Date.parse(row.timestamp), date, value, isFailed, isDoubted };
    });
}

/** The middle gap of that date. */
function paceOn(series: ReturnType<typeof seriesOf>, date: string) {
  const times = series.filter((each) => each.date === date).map(({ at }) => at);
  const gaps = times.slice(1).map((at, before) => at - (times[before] ?? at));
  return gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 2)] ?? 0;
}

function hoursOf(
  series: ReturnType<typeof seriesOf>,
  start: number,
  range: number[],
  pace: number,
) {
  const [low = 0, high = 0] = range;
  const hours = { in_range: 0, below: 0, above: 0, no_data: 0 };
  let next = 0;
  for (let at = start + TICK / 2; at < start + DAY; at += TICK) {
    while ((series[next]?.at ?? Infinity) <= at) next += 1;
    const last = series[next - 1];
    const gap = (series[next]?.at ?? Infinity) - (last?.at ?? 0);
    let state: keyof typeof hours = 'in_range';
    if (!last || last.isDoubted || (gap > 2.5 * pace && at > last.at + pace)) state = 'no_data';
    else if (last.value < low) state = 'below';
    else if (last.value > high) state = 'above';
    hours[state] += TICK / HOUR;
  }
  return hours;
}

describe.skipIf(!hasSharedData)(hasSharedData ? 'Real houses' : NO_SHARED_DATA, () => {
  describeServer('The flock report', (server) => {
    test.each(HOUSES)('agrees with $file', { timeout: 60_000 }, async (log) => {
      const { metrics, rows } = readLog(log.file);
      const { farm, device } = await addHouse(server);
      await farm.put('/farm', { timezone: 'America/Sao_Paulo' });
      for (let at = 0; at < rows.length; at += 1000)
        await device.sendHistory(rows.slice(at, at + 1000));
      const flock = await farm.post('/flocks', {
        devices: [device.id],
        preset: 'ross',
        placed_on: log.placed,
        ended_on: log.ended,
      });
      const [house] = (await farm.get(`/flocks/${flock.id}/report`)).houses;
      expect(house.sensors).toEqual(metrics);
      expect(house.days).toHaveLength((Date.parse(log.ended) - Date.parse(log.placed)) / DAY + 1);

      for (const metric of metrics) {
        const series = seriesOf(rows, metric);
        for (const { day, [metric]: found } of house.days) {
          const date = new Date(Date.parse(log.placed) + day * DAY).toISOString().slice(0, 10);
          const good = series.filter((each) => each.date === date && !each.isFailed);
          const values = good.map(({ value }) => value).sort((a, b) => a - b);
          const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
          expect(found, `${metric} on ${date}`).toMatchObject({
            count: values.length,
            min: values[0] ?? null,
            mean: values.length > 0 ? expect.closeTo(mean, 4) : null,
            max: values.at(-1) ?? null,
          });
          const start = Date.parse(`${date}T00:00-03:00`);
          const hours = hoursOf(series, start, rangeOn(metric, day), paceOn(series, date));
          const over_welfare_limit = ['co2', 'ammonia'].includes(metric) ? hours.above : 0;
          for (const [name, expected] of Object.entries({ ...hours, over_welfare_limit })) {
            const miss = Math.abs(found.hours[name] - expected);
            expect.soft(miss, `${metric} ${name} on ${date}`).toBeLessThan(SLACK_HOURS);
          }
        }
      }
      // The log's one gap, from 17:41 to 21:58 on 1 September.
      if (metrics.includes('temperature'))
        expect(house.days[16].temperature.hours.no_data).toBeCloseTo(4.27, 1);
    });
  });
});
