import { readStamp } from '../cells/stamps';
import type { Row } from '../files/log-file';
import { excerpt, type Question } from '../files/problems';
import type { DateOrder } from './choices';

/** `26/03/01` can put the year first too, which shows in how its numbers move. */
export type AnyDateOrder = DateOrder | 'ymd';

interface DateOrderSurvey {
  see(row: Row): void;
  /** With a question, the order is only a stand-in. */
  conclude(chosen: DateOrder | undefined): { order: AnyDateOrder; question?: Question };
}

/** One damaged line among this many does not put the rest in doubt. */
export const CLEAR_MAJORITY = 20;

function orderInName(name: string): DateOrder | undefined {
  if (/\bdd?[-/.]mm?[-/.]yy/i.test(name)) return 'dmy';
  return /\bmm?[-/.]dd?[-/.]yy/i.test(name) ? 'mdy' : undefined;
}

/** Gathers what a whole column of dates proves about the order of day and month. */
export function surveyDateOrder(index: number, columnName: string): DateOrderSurvey {
  const proofs = { dmy: 0, mdy: 0 };
  const examples: Partial<Record<DateOrder | 'open', { line: number; text: string }>> = {};
  let previous: number[] | undefined;
  /** Days on which the last number alone moved, less those on which another did. */
  let lastNumberLead = 0;

  function see({ line, cells }: Row): void {
    const cell = cells[index] ?? '';
    const numbers = readStamp(cell)?.numbers;
    if (!numbers || numbers.every((number, place) => number === previous?.[place])) return;
    const [a, b, c] = numbers;
    if (previous) lastNumberLead += a === previous[0] && b === previous[1] && c <= 31 ? 1 : -1;
    previous = numbers;
    if (a === b || Math.min(a, b) > 12 || Math.max(a, b) > 31) return;
    const proof = a > 12 ? 'dmy' : b > 12 ? 'mdy' : 'open';
    if (proof !== 'open') proofs[proof] += 1;
    examples[proof] ??= { line, text: excerpt(cell) };
  }

  const isProved = (order: DateOrder): boolean =>
    proofs[order] > CLEAR_MAJORITY * proofs[order === 'dmy' ? 'mdy' : 'dmy'];

  return {
    see,
    conclude(chosen) {
      if (!chosen && lastNumberLead > 0) return { order: 'ymd' };
      const proved = (['dmy', 'mdy'] as const).find(isProved);
      const against = proved && chosen && chosen !== proved && examples[proved];
      if (against) return { order: proved, question: { code: 'wrong_date_order', ...against } };
      const order = chosen ?? proved ?? orderInName(columnName);
      const example = examples.open ?? examples.mdy;
      if (order || !example) return { order: order ?? 'dmy' };
      return { order: 'dmy', question: { code: 'date_order', ...example } };
    },
  };
}
