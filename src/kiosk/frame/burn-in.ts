import type { DisplaySettings } from '../../domain/api/displays';
import { MINUTE_MS } from '../../domain/time/durations';

const DRIFT_STEP_MS = 2 * MINUTE_MS;
const DRIFT_STEPS = 16;
const DRIFT_RADIUS_VMIN = 0.5;

/** A place on a small circle, so that no edge rests on the same pixels for long. */
export function driftAt(now: number): { left: string; top: string } {
  const angle = (2 * Math.PI * (Math.floor(now / DRIFT_STEP_MS) % DRIFT_STEPS)) / DRIFT_STEPS;
  const length = (share: number): string => `${(share * DRIFT_RADIUS_VMIN).toFixed(2)}vmin`;
  return { left: length(Math.cos(angle)), top: length(Math.sin(angle)) };
}

/** From 0 to 1. `time` is the farm's, such as `22:30`. */
export function brightnessAt(dimming: DisplaySettings['dimming'], time: string): number {
  if (!dimming) return 1;
  const { start, end, brightness } = dimming;
  const isNight = start < end ? time >= start && time < end : time >= start || time < end;
  return isNight ? brightness / 100 : 1;
}
