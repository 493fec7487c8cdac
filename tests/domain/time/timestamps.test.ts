import { describe, expect, it } from 'vitest';
import { parseTimestamp } from '../../../src/domain/time/timestamps';

describe('a time', () => {
  it.each([
    '2026-03-01T06:30:00Z',
    '2026-03-01T06:30Z',
    '2026-03-01 06:30:00',
    '2026-03-01T12:00:00+0530',
    '2026-03-01T08:30:00+02',
    '2026-02-28T20:30:00,000999-10:00',
    '1772346600',
    1772346600,
    1772346600000,
  ])('written as %j is half past six, UTC', (written) => {
    expect(parseTimestamp(written)).toBe(Date.UTC(2026, 2, 1, 6, 30));
  });

  it.each([
    '',
    '2026-03-01',
    '01/03/2026 06:30',
    '2026-02-29T00:00:00Z',
    '2026-03-01T25:00:00Z',
    '2026-03-01T06:30:00+25:00',
    Number.NaN,
  ])('written as %j is not guessed at', (written) => {
    expect(parseTimestamp(written)).toBeNull();
  });
});
