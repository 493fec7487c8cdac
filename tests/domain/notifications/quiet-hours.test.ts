import { expect, it } from 'vitest';
import { quietUntil } from '../../../src/domain/notifications/quiet-hours';

/** Follows the waits from `from` to the first moment that is not quiet. */
function released(start: string, end: string, timeZone: string, from: string) {
  let at = Date.parse(from);
  for (;;) {
    const until = quietUntil({ enabled: true, start, end }, timeZone, at);
    if (until === null) return new Date(at).toISOString().slice(0, 19);
    expect(until).toBeGreaterThan(at);
    at = until;
  }
}

it.for([
  ['22:00', '07:00', 'UTC', '2026-01-01T21:59:59Z', '2026-01-01T21:59:59'],
  ['22:00', '07:00', 'UTC', '2026-01-01T22:00:00Z', '2026-01-02T07:00:00'],
  ['22:00', '07:10', 'Asia/Kathmandu', '2026-01-01T18:15:30Z', '2026-01-02T01:25:00'],
  ['13:00', '15:00', 'UTC', '2026-01-01T14:00:00Z', '2026-01-01T15:00:00'],
  ['13:00', '15:00', 'UTC', '2026-01-01T23:00:00Z', '2026-01-01T23:00:00'],
  ['08:00', '08:00', 'UTC', '2026-01-01T09:00:00Z', '2026-01-01T09:00:00'],
  // The nights on which summer time starts and ends.
  ['22:00', '07:00', 'Europe/Berlin', '2026-03-28T22:00:00Z', '2026-03-29T05:00:00'],
  ['22:00', '07:00', 'Europe/Berlin', '2026-10-24T22:00:00Z', '2026-10-25T06:00:00'],
] as const)(
  'from %s to %s in %s, a warning of %s goes at %s',
  ([start, end, zone, from, expected]) => {
    expect(released(start, end, zone, from)).toBe(expected);
  },
);
