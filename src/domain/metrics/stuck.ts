/** How long a sensor has stood still, and when that means that it is stuck. */

import { HOUR_MS, MINUTE_MS } from '../time/durations';
import { type AnyMetric, factsOf } from './metrics';

/** A sensor's last good value as it was sent, and how long it has been seen not to move. */
export interface Run {
  value: number;
  at: number;
  steadyMs: number;
  isWhole: boolean;
  /** The longest that it has lately stood still and then moved on. */
  restMs?: number;
}

/** Under the finest step of any sensor, and over the error of a 32-bit float. */
const ROUNDING_NOISE = 0.005;
/** The same value on both sides of a long silence does not show that it stood still between. */
const MAX_COUNTED_GAP_MS = 30 * MINUTE_MS;

/** A sensor in still air shows that by its long rests, and is given this many times as long. */
const RESTS_UNTIL_STUCK = 4;
/** A rest counts for an hour less each day. */
const REST_FADES_BY = 1 / 24;

/** How far back earlier values can bear on a judgement. */
export const RUN_MEMORY_MS: number = 24 * HOUR_MS + MAX_COUNTED_GAP_MS;

export function isSameNumber(a: number, b: number): boolean {
  return Math.abs(a - b) < ROUNDING_NOISE;
}

export function isStuck(metric: AnyMetric, { value, steadyMs, isWhole, restMs = 0 }: Run): boolean {
  const stuck = steadyMs >= HOUR_MS && factsOf(metric).stuck;
  if (!stuck) return false;
  const { fine, whole, restsIn } = stuck;
  if (restsIn && value >= restsIn.min && value <= restsIn.max) return false;
  const usual = Math.max(fine, (RESTS_UNTIL_STUCK * restMs) / HOUR_MS);
  return steadyMs >= HOUR_MS * (isWhole ? whole : Math.min(usual, whole));
}

export function extendRun(metric: AnyMetric, run: Run | undefined, at: number, value: number): Run {
  const isWhole = isSameNumber(value, Math.round(value));
  if (!run) return { value, at, steadyMs: 0, isWhole, restMs: 0 };
  const elapsedMs = Math.max(at - run.at, 0);
  const restMs = Math.max((run.restMs ?? 0) - Math.round(elapsedMs * REST_FADES_BY), 0);
  if (isSameNumber(run.value, value)) {
    const steadyMs = run.steadyMs + Math.min(elapsedMs, MAX_COUNTED_GAP_MS);
    return { value: run.value, at, steadyMs, isWhole: run.isWhole, restMs };
  }
  return {
    value,
    at,
    steadyMs: 0,
    isWhole: isWhole && isSameNumber(run.value, Math.round(run.value)),
    restMs: isStuck(metric, run) ? restMs : Math.max(restMs, run.steadyMs),
  };
}
