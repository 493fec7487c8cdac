import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pickPoints } from '../../../src/widgets/chart/chart-tooltip';
import { axisRange, carried, isWhole, zoomed } from '../../../src/widgets/chart/plot-canvas';
import {
  figuresOf,
  isSeries,
  preparePlot,
  slotExtents,
  timeOfSlot,
} from '../../../src/widgets/chart/plot-data';

const MINUTE = 60_000;
const START = Date.parse('2026-03-01T00:00:00Z');
const iso = (minute: number) => new Date(START + minute * MINUTE).toISOString();
const row = (minute: number, fields = {}) => ({
  device_id: 'a',
  timestamp: iso(minute),
  temperature: 24,
  ...fields,
});
const series = (readings, range = {}) => ({
  readings,
  bucket_seconds: 60,
  start: iso(0),
  end: iso(99.9),
  ...range,
});
const plot = (readings, range = {}) => preparePlot(series(readings, range), 'temperature');
const at = (...minutes: number[]) => minutes.map((minute) => row(minute));
const slotsOf = (data, line = 0) => data.lines[line].runs.map((run) => run.map(({ slot }) => slot));

describe('preparing a plot', () => {
  test('the grid covers the whole range, however little of it has readings', () => {
    const data = plot(at(50), { start: iso(0.5) });
    expect(data.grid).toEqual({ origin: START, bucketMs: MINUTE, slots: 100 });
    expect(slotExtents(data)).toHaveLength(100);
    expect(slotsOf(data)).toEqual([[50]]);
  });

  test('buckets that start on the half hour keep their own times', () => {
    const data = plot(at(30, 90), { bucket_seconds: 3600 });
    expect(
      slotsOf(data)
        .flat()
        .map((slot) => timeOfSlot(data.grid, slot)),
    ).toEqual([START + 30 * MINUTE, START + 90 * MINUTE]);
  });

  test('a line breaks at a silence, but not at one missed reading', () => {
    expect(slotsOf(plot(at(0, 1, 2, 4, 5, 6, 30, 60, 61, 62, 63)))).toEqual([
      [0, 1, 2, 4, 5, 6],
      [30],
      [60, 61, 62, 63],
    ]);
  });

  test('a device that reports every ten minutes draws one line', () => {
    expect(slotsOf(plot(at(0, 10, 20, 30, 40)))).toEqual([[0, 10, 20, 30, 40]]);
  });

  test('rows with no good value or no valid time are dropped', () => {
    const bad = [null, undefined, Number.NaN, Number.POSITIVE_INFINITY, '24'];
    const rows = bad.map((temperature, minute) => row(minute, { temperature }));
    expect(plot([...rows, row(9, { timestamp: 'soon' }), row(-1), row(100)]).lines).toEqual([]);
  });

  test('zero and minus one are values like any other once the server has passed them', () => {
    const data = plot([row(0, { temperature: 0 }), row(1, { temperature: -1 })]);
    expect(figuresOf(data.lines)).toMatchObject({ min: -1, max: 0 });
  });

  test('rows in any order, with repeats, give each device rising slots that lose none', () => {
    const rows = fc.array(fc.tuple(fc.constantFrom('a', 'b'), fc.nat(99)));
    const holds = fc.property(rows, (pairs) => {
      const data = plot(pairs.map(([device_id, minute]) => row(minute, { device_id })));
      expect(data.lines).toHaveLength(new Set(pairs.map(([id]) => id)).size);
      data.lines.forEach(({ lineId }, line) => {
        const minutes = new Set(pairs.filter(([id]) => id === lineId).map(([, minute]) => minute));
        expect(slotsOf(data, line).flat()).toEqual([...minutes].sort((a, b) => a - b));
      });
    });
    fc.assert(holds, { seed: 1 });
  });

  test("the scale takes in every device's band, and empty slots add nothing to it", () => {
    const spike = row(5, { device_id: 'b', temperature: 26, temperature_max: 39 });
    const extents = slotExtents(plot([row(5, { temperature_min: 21 }), spike, row(6)]));
    expect(extents[5]).toEqual({ min: 21, max: 39 });
    expect(Math.min(...extents.map(({ min }) => min))).toBe(21);
  });

  test('the mean is of readings and not of buckets', () => {
    const full = row(0, { temperature: 20, temperature_min: 18, temperature_count: 3 });
    const { lines } = plot([full, row(1, { temperature: 40, temperature_count: 1 })]);
    expect(figuresOf(lines)).toEqual({ min: 18, mean: 25, max: 40, gaps: 0 });
  });

  test('other JSON is not taken for a series', () => {
    expect(isSeries(series([]))).toBe(true);
    const others = [null, [], { readings: [] }, series([], { bucket_seconds: 0 })];
    expect(others.filter(isSeries)).toEqual([]);
  });
});

describe('the tooltip', () => {
  const slotsPicked = (rows, slot, reach) =>
    pickPoints(plot(rows).lines, slot, reach).map(({ point }) => point.slot);

  test('takes the nearest point along a line, and none inside a break', () => {
    const rows = at(0, 5, 10, 15, 80, 85, 90);
    expect(slotsPicked(rows, 8, 0.5)).toEqual([10]);
    expect(slotsPicked(rows, 50, 0.5)).toEqual([]);
  });

  test('finds a spike that is within reach of the pointer', () => {
    const rows = [...at(0, 1, 2, 3, 4, 5, 6, 7), row(8, { temperature_max: 39 })];
    expect(slotsPicked(rows, 4, 4)).toEqual([8]);
    expect(slotsPicked(rows, 4, 3)).toEqual([4]);
  });

  test('lists devices from the highest down', () => {
    const { lines } = plot([row(3), row(3, { device_id: 'b', temperature: 31 })]);
    expect(pickPoints(lines, 3, 1).map(({ lineId }) => lineId)).toEqual(['b', 'a']);
  });
});

describe('zoom', () => {
  const grid = { origin: START, bucketMs: MINUTE, slots: 101 };
  const slid = { ...grid, origin: START + 10 * MINUTE };

  test('zooming in keeps the newest readings, or else the middle', () => {
    expect(zoomed({ from: 0, to: 100 }, 2, grid)).toEqual({ from: 50, to: 100 });
    expect(zoomed({ from: 20, to: 60 }, 2, grid)).toEqual({ from: 30, to: 50 });
  });

  test('zooming out stops at the whole range', () => {
    expect(zoomed({ from: 0, to: 70 }, 0.5, grid)).toEqual({ from: 0, to: 100 });
    expect(isWhole(zoomed({ from: 20, to: 30 }, 0, grid), grid)).toBe(true);
  });

  test('as the range slides, a view keeps its times, or follows the newest, or stays whole', () => {
    expect(carried({ from: 30, to: 50 }, grid, slid)).toEqual({ from: 20, to: 40 });
    expect(carried({ from: 5, to: 25 }, grid, slid)).toEqual({ from: 0, to: 20 });
    expect(carried({ from: 80, to: 100 }, grid, slid)).toEqual({ from: 80, to: 100 });
    expect(carried({ from: 0, to: 100 }, grid, { ...slid, slots: 102 })).toEqual({
      from: 0,
      to: 101,
    });
  });
});

test('an axis spans off and on for a contact, and nothing below what a sensor can say', () => {
  expect(axisRange('mains', [1, 1])).toEqual({ minValue: 0, maxValue: 1 });
  expect(axisRange('generator', [0, 0])).toEqual({ minValue: 0, maxValue: 1 });
  expect(axisRange('water', [0, 0])).toEqual({ minValue: 0, maxValue: 0.5 });
  expect(axisRange('temperature', [0, 0])).toEqual({ minValue: -0.5, maxValue: 0.5 });
  expect(axisRange('temperature', [24, 25, 20, 30])).toEqual({ minValue: 20, maxValue: 30 });
});
