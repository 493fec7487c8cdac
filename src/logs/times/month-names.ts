import { plainWords } from '../../domain/text/plain-words';

/** As Intl gives them: Egypt, the Levant and the Maghreb each have their own. */
const LOCALES = ['en', 'ar-EG', 'ar-SY', 'ar-DZ', 'ar-MA', 'fr', 'de', 'es', 'pt', 'it', 'nl'];

function listMonths(): Map<string, number> {
  const months = new Map([
    ['sep', 9],
    ['sept', 9],
    ['mrz', 3],
  ]);
  for (const locale of LOCALES) {
    for (const style of ['long', 'short'] as const) {
      const { format } = new Intl.DateTimeFormat(locale, { month: style, calendar: 'gregory' });
      for (let month = 1; month <= 12; month += 1) {
        months.set(plainWords(format(Date.UTC(2001, month - 1, 15))), month);
      }
    }
  }
  return months;
}

let months: Map<string, number> | undefined;

/** The month, from 1, that one of these words names. A weekday comes first, so the last counts. */
export function findMonth(words: string): number | undefined {
  months ??= listMonths();
  const plain = plainWords(words);
  const names = [plain, ...plain.split(' ').reverse()];
  return names.map((name) => months?.get(name)).find(Boolean);
}
