/** The temperature to aim for on one day of age. */
export interface CurvePoint {
  day: number;
  target: number;
}

/** Youngest first, from day 0. */
export type Curve = readonly CurvePoint[];

export const CURVE_BOUNDS = { points: 40, lastDay: 700, coldest: 5, hottest: 40 };

/** Straight between points and level after the last, to a tenth of a degree. */
export function targetOn(curve: Curve, day: number): number {
  const before = curve.filter((point) => point.day <= day).pop() ?? curve[0];
  const after = curve.find((point) => point.day > day);
  if (!before) throw new RangeError('A curve needs a point.');
  const slope =
    after && after !== before ? (after.target - before.target) / (after.day - before.day) : 0;
  return Math.round((before.target + slope * (day - before.day)) * 10) / 10;
}

/** The place of the first point whose day is wrong, or -1. */
export function findMisplacedPoint(curve: readonly Pick<CurvePoint, 'day'>[]): number {
  return curve.findIndex(({ day }, index) => {
    const before = curve[index - 1];
    return before ? day <= before.day : day !== 0;
  });
}
