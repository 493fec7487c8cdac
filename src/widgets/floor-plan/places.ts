import type { HouseSensor } from '../../domain/api/houses';
import { factsOf } from '../../domain/metrics/metrics';
import type { Area } from '../tiles/grid';

export type Position = NonNullable<HouseSensor['position']>;

/** Whether it has, or could have, a place on the plan. */
export function isProbe({ metric, use, status, position }: HouseSensor): boolean {
  const isInside = use === 'alarm' || use === 'record';
  const isThere = status !== 'not_connected' || position !== null;
  return factsOf(metric).kind === 'gauge' && isInside && isThere;
}

const STEPS = 24;
const SPOTS = Array.from({ length: (STEPS + 1) ** 2 }, (_, index) => ({
  x: (index % (STEPS + 1)) / STEPS,
  y: Math.floor(index / (STEPS + 1)) / STEPS,
}));

/**
 * Each marker's own place or, where an earlier one would be covered, the nearest free one. Across
 * the house is preferred, since it is the end that matters. Null where no room is left.
 */
export function spreadOut(
  wanted: readonly Position[],
  floor: Area,
  marker: Area,
): (Position | null)[] {
  const taken: Position[] = [];
  const isFree = (spot: Position): boolean =>
    taken.every(
      ({ x, y }) =>
        Math.abs(x - spot.x) * floor.width >= marker.width ||
        Math.abs(y - spot.y) * floor.height >= marker.height,
    );
  return wanted.map((own) => {
    const away = ({ x, y }: Position): number => Math.hypot((x - own.x) * 4, y - own.y);
    const [spot = null] = isFree(own)
      ? [own]
      : SPOTS.filter(isFree).sort((a, b) => away(a) - away(b));
    if (spot) taken.push(spot);
    return spot;
  });
}
