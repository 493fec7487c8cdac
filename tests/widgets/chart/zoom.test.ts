import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS, toIso } from '../../../src/domain/time/durations';
import { pickPoints } from '../../../src/widgets/chart/chart-tooltip';
import { prepareHousePlot } from '../../../src/widgets/chart/house-plot';
import { figuresOf, type Line } from '../../../src/widgets/chart/plot-data';
import { finerPeriod, linesInView } from '../../../src/widgets/chart/zoom';

const grid = { origin: 0, bucketMs: 15 * MINUTE_MS, slots: 2880 };
const month = { interval: 'minute', range: '30d' } as const;

/** A slow rise from `level`, with a spike of 38.6 in one bucket. */
function line(lineId: string, level: number, spikeAt?: number): Line {
  const points = Array.from({ length: 40 }, (_, slot) => {
    const mean = level + slot / 100;
    const spike = slot === spikeAt && { mean: 27.86, max: 38.6 };
    return { slot, mean, min: mean - 0.2, max: mean + 0.2, count: 1, ...spike };
  });
  return { lineId, runs: [points] };
}

test('a zoom asks for finer data only where there is some, and a small drag asks the same', () => {
  const ask = (from: number, span: number) => finerPeriod(month, { from, to: from + span }, grid);
  expect(ask(0, 20 * DAY_MS)).toBeUndefined();
  expect(ask(25 * HOUR_MS, DAY_MS)).toMatchObject({
    interval: '30s',
    custom: { from: toIso(24 * HOUR_MS), to: toIso(52 * HOUR_MS - 1) },
  });
  expect(ask(26 * HOUR_MS, DAY_MS)).toEqual(ask(25 * HOUR_MS, DAY_MS));
});

test('the lowest and highest are those in view, and an empty view has none', () => {
  const plot = { start: 0, end: DAY_MS, grid, lines: [line('a', 25, 20)] };
  const highest = (from: number, to: number) =>
    figuresOf(linesInView(plot, { from: from * HOUR_MS, to: to * HOUR_MS }))?.max;
  expect(highest(4, 6)).toBe(38.6);
  expect(highest(0, 5)).toBeCloseTo(25.39);
  expect(highest(12, 14)).toBeUndefined();
});

test('among several houses a spike is read by its tip, and the others by their means', () => {
  const lines = [line('warm', 29), line('spiked', 25, 20)];
  const read = (slot: number) =>
    pickPoints(lines, slot, 3).map(({ lineId, point, tip }) => [lineId, point[tip ?? 'mean']]);
  expect(read(18)).toEqual([
    ['spiked', 38.6],
    ['warm', 29.18],
  ]);
  expect(read(10)).toEqual([
    ['warm', 29.1],
    ['spiked', 25.1],
  ]);
});

test("a house's newest point is of all its sensors, though one has yet to report", () => {
  const at = (minute: number, mean: number) => ({
    timestamp: toIso(minute * MINUTE_MS),
    ...{ mean, min: mean, max: mean },
  });
  const range = { start: toIso(0), end: toIso(MINUTE_MS), bucket_seconds: 60 };
  const series = { ...range, house: [], sensors: [], limits: [] };
  const parts = [[at(0, 20), at(1, 20)], [at(0, 30)]];
  const { lines } = prepareHousePlot(series, [{ id: 'h', name: 'H', parts }], false);
  expect(lines[0]?.runs.flat().map(({ mean }) => mean)).toEqual([25, 25]);
});
