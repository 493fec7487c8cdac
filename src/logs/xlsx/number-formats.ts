import { SECOND_MS, toIso } from '../../domain/time/durations';
import { fromSerial, LAST_SERIAL } from '../times/stamps';

/** Gives a number cell's text: a workbook keeps times and percentages as plain numbers. */
export type NumberFormat = (value: number) => string;

const DAYS_FROM_1900_TO_1904 = 1462;

/** A workbook does not spell out the formats that are built in. The East Asian ones are dates too. */
function builtInCode(id: number): string {
  if (id === 9 || id === 10) return '0%';
  if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47)) return 'h:mm';
  return (id >= 14 && id <= 36) || (id >= 50 && id <= 58) ? 'yyyy' : '';
}

/** Sums leave noise in the last digits, which a spreadsheet never shows. */
export const plainNumber: NumberFormat = (value) => String(Number(value.toPrecision(15)));

export function numberFormat(
  id: number,
  code: string | undefined,
  from1904: boolean,
): NumberFormat {
  const signs = (code ?? builtInCode(id)).replace(/"[^"]*"|\\.|\[[^\]]{3,}\]|general/gi, '');
  if (signs.includes('%')) return (value) => plainNumber(value * 100);
  if (!/[ydhs]/i.test(signs)) return plainNumber;

  const stepMs = /s\.0/i.test(signs) ? 1 : SECOND_MS;
  return (value) => {
    if (value < 0 || value > LAST_SERIAL) return plainNumber(value);
    const iso = toIso(fromSerial(value + (from1904 ? DAYS_FROM_1900_TO_1904 : 0), stepMs));
    const [date = '', clock = ''] = iso.replace(/(\.000)?Z/, '').split('T');
    if (value < 1) return clock;
    return Number.isInteger(value) && !/h/i.test(signs) ? date : `${date} ${clock}`;
  };
}
