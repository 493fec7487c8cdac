import { usableZone } from '../domain/time/wall-clock';
import { type Language, LOCALES } from './language';

/** Times are epoch milliseconds. */
export interface Formats {
  time(at: number): string;
  timeWithSeconds(at: number): string;
  date(at: number): string;
  dateTime(at: number): string;
}

const TIME: Intl.DateTimeFormatOptions = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' };
const DATE: Intl.DateTimeFormatOptions = { day: 'numeric', month: 'short', year: 'numeric' };

/** With no zone, or one newer than the browser, times are in the browser's own. */
export function createFormats(language: Language, timeZone?: string): Formats {
  const zone = timeZone ? usableZone(timeZone) : undefined;
  const formatter = (options: Intl.DateTimeFormatOptions): ((at: number) => string) =>
    new Intl.DateTimeFormat(LOCALES[language], { ...options, timeZone: zone }).format;

  return {
    time: formatter(TIME),
    timeWithSeconds: formatter({ ...TIME, second: '2-digit' }),
    date: formatter(DATE),
    dateTime: formatter({ ...DATE, ...TIME }),
  };
}
