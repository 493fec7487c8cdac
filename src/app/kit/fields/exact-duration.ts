import type { I18n } from '@lingui/core';
import { msg, plural } from '@lingui/core/macro';

/** In seconds, as it is set: a window of 150 seconds must not read "2 minutes". */
export function exactDuration(i18n: I18n, seconds: number): string {
  const whole = Math.round(seconds);
  return i18n._(msg({ message: plural(whole, { one: '# second', other: '# seconds' }) }));
}
