import type { I18n } from '@lingui/core';
import { msg, plural } from '@lingui/core/macro';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../domain/time/durations';

const JUST_NOW_MS = 10 * SECOND_MS;

const UNITS_MS = { day: DAY_MS, hour: HOUR_MS, minute: MINUTE_MS, second: SECOND_MS };

type Unit = keyof typeof UNITS_MS;

function inLargestUnit(ms: number): { unit: Unit; count: number } {
  const unit = (['day', 'hour', 'minute'] as const).find((u) => ms >= UNITS_MS[u]) ?? 'second';
  return { unit, count: Math.max(0, Math.floor(ms / UNITS_MS[unit])) };
}

/** "5 minutes ago". */
export function ageText(i18n: I18n, ageMs: number): string {
  if (ageMs < JUST_NOW_MS) return i18n._(msg`Just now`);
  const { unit, count } = inLargestUnit(ageMs);
  const texts = {
    second: msg({ message: plural(count, { one: '# second ago', other: '# seconds ago' }) }),
    minute: msg({ message: plural(count, { one: '# minute ago', other: '# minutes ago' }) }),
    hour: msg({ message: plural(count, { one: '# hour ago', other: '# hours ago' }) }),
    day: msg({ message: plural(count, { one: '# day ago', other: '# days ago' }) }),
  };
  return i18n._(texts[unit]);
}

/** "5 minutes". The Arabic is in the form that follows a preposition. */
export function durationText(i18n: I18n, ms: number): string {
  const { unit, count } = inLargestUnit(ms);
  const texts = {
    second: msg({ message: plural(count, { one: '# second', other: '# seconds' }) }),
    minute: msg({ message: plural(count, { one: '# minute', other: '# minutes' }) }),
    hour: msg({ message: plural(count, { one: '# hour', other: '# hours' }) }),
    day: msg({ message: plural(count, { one: '# day', other: '# days' }) }),
  };
  return i18n._(texts[unit]);
}
