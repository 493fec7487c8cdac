/** How often a device calls and each of its sensors is sent, learnt from late readings too. */
import type { JudgedValues } from '../metrics/faults';
import type { Channel } from '../metrics/sensors';
import { SECOND_MS } from '../time/durations';
import { MAX_WINDOW_MS, usualInterval } from '../time/intervals';
import type { Pace } from './watch-state';

const REMEMBERED_GAPS = 9;
/** Messages closer together than this are one report. */
const BURST_GAP_MS = 5 * SECOND_MS;
/** Without an end to a report, a device that never pauses would never show a pace. */
const MAX_REPORT_MS = 15 * SECOND_MS;

/** A gap runs from the start of one report to the start of the next. */
export function paceAfter(pace: Pace | undefined, at: number): Pace {
  if (!pace) return { at, gapsMs: [], usualMs: null };
  if (at <= pace.at) return pace;
  const reportAt = pace.reportAt ?? pace.at;
  if (at - pace.at < BURST_GAP_MS && at - reportAt < MAX_REPORT_MS)
    return { at, gapsMs: pace.gapsMs, usualMs: pace.usualMs, reportAt };
  const gapsMs = [...pace.gapsMs, at - reportAt]
    .filter((gapMs) => gapMs >= BURST_GAP_MS)
    .slice(-REMEMBERED_GAPS);
  return { at, gapsMs, usualMs: usualInterval(gapsMs) };
}

/** Too old for any window, so it teaches the pace and nothing else. */
export function isBacklog(at: number, now: number): boolean {
  return now - at >= MAX_WINDOW_MS;
}

/** Of a backlog, keeps only the last few reports of each sensor: the pace forgets the others. Gives them oldest first. */
export function thinBacklog<Reading extends { at: number; values: JudgedValues }>(
  newestFirst: Iterable<Reading>,
  channels: Iterable<Channel>,
  now: number,
): Reading[] {
  let needs = Array.from(channels, (channel) => ({
    channel,
    reports: REMEMBERED_GAPS + 2,
    at: Number.POSITIVE_INFINITY,
  }));
  const kept: Reading[] = [];
  for (const reading of newestFirst) {
    const { at, values } = reading;
    if (!isBacklog(at, now)) {
      kept.push(reading);
      continue;
    }
    const met = needs.filter(({ channel }) => values[channel]);
    if (met.length > 0) kept.push(reading);
    for (const need of met.filter((each) => each.at - at >= MAX_REPORT_MS + BURST_GAP_MS)) {
      need.reports -= 1;
      need.at = at;
    }
    needs = needs.filter(({ reports }) => reports > 0);
    if (needs.length === 0) break;
  }
  return kept.reverse();
}
