import { findUnit, toOwnUnit, type Unit } from '../../domain/metrics/metric-names';
import { isInSensorRange, type Metric, UNITS } from '../../domain/metrics/metrics';
import { parseTypedNumber, toPlainDigits } from '../../domain/text/typed-number';
import { excerpt, type Unreadable } from '../files/problems';

const PLAIN = /^-?\d{1,9}(\.\d\d?)?$/;
const FAILED = /^(fail(ed)?|[+-]?(nan|inf(inity)?)|null|none|err(or)?|unavailable|فشل|عطل|خطأ)$/i;
const DASHES = /^[-–—][-–—. ]*$/;
const WITH_UNIT = /^(.*\d) ?(°? ?[cfkمف]|[%٪] ?(?:rh)?|pp[mb])$/i;
const PADDED_SIGN = /^([-+]) +/;
const MAX_VALUE_LENGTH = 64;

export interface ValueRules {
  metric: Metric;
  /** The column's. A unit in the cell itself wins. */
  unit: Unit | undefined;
  decimalMark: string | undefined;
  /** The column gives 55 % as 0.55. */
  isRatio?: boolean;
}

/** Saturated air, and what a sensor may add to it. */
export const MAX_RATIO = 1.05;

/** A failed sensor's own numbers stay as they are. */
function fromRatio(value: number, { isRatio }: ValueRules): number {
  return isRatio && value > 0 && value <= MAX_RATIO ? Math.round(value * 1e5) / 1e3 : value;
}

function lastMark(text: string): string | undefined {
  return text.match(/[.,]/g)?.pop();
}

/** The decimal mark of a table, from the first value in which a mark can be nothing else. */
export function findDecimalMark(cells: { cell: string; metric: Metric }[]): string | undefined {
  for (const { cell, metric } of cells) {
    const decimal = parseTypedNumber(cell);
    const isClear =
      UNITS[metric] !== 'ppm' || decimal === parseTypedNumber(cell, { thousands: true });
    const mark = lastMark(toPlainDigits(cell));
    if (decimal !== null && isClear && mark) return mark;
  }
  return undefined;
}

/** Only `1,500` and `1.500` can be read two ways, and only where thousands occur. */
function readNumber(text: string, { metric, unit, decimalMark }: ValueRules): number | Unreadable {
  const decimal = parseTypedNumber(text);
  const grouped = parseTypedNumber(text, { thousands: true });
  if (decimal === null || grouped === null) return { code: 'not_a_number' };
  if (decimal === grouped || UNITS[metric] !== 'ppm' || unit === '%') return decimal;
  // No air has under 40 ppm of CO2, and no sensor reads over 40,000, so only one way fits.
  if (metric === 'co2') return isInSensorRange(metric, grouped) ? grouped : decimal;
  if (lastMark(text) === (decimalMark ?? '.')) return decimal;
  return unit === 'ppb' && decimalMark ? grouped : { code: 'unclear_number' };
}

/** A cell's value in our own unit: null for a failed sensor, undefined for an empty cell. */
export function readValue(cell: string, rules: ValueRules): number | null | undefined | Unreadable {
  const { metric } = rules;
  if (PLAIN.test(cell)) return toOwnUnit(metric, fromRatio(Number(cell), rules), rules.unit);
  if (cell === '' || DASHES.test(cell)) return undefined;
  if (FAILED.test(cell)) return null;

  const text = toPlainDigits(cell.slice(0, MAX_VALUE_LENGTH + 1).replace(/[º˚]/, '°'))
    .replace(/^'/, '')
    .replace(PADDED_SIGN, '$1');
  const [, number = '', written] = WITH_UNIT.exec(text) ?? [];
  const ownUnit = written === undefined ? undefined : findUnit(metric, written);
  const unit = ownUnit ?? rules.unit;
  const value = readNumber(ownUnit ? number : text, { ...rules, unit });
  if (typeof value !== 'number') return { ...value, metric, text: excerpt(cell) };
  return toOwnUnit(metric, ownUnit ? value : fromRatio(value, rules), unit);
}
