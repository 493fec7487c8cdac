import { isInSensorRange, type Metric, UNITS } from '../../domain/metrics';
import { parseTypedNumber, toPlainDigits } from '../../domain/typed-number';
import type { Columns } from './columns';
import { quote, type Unreadable } from './problems';
import type { Row } from './rows';

const FAILED_WORDS = ['failed', 'nan', 'null'];

/** The cell as a decimal and as a grouped number. They differ for `1,500` and `1.500`. */
function readBothWays(cell: string, metric: Metric): [number | null, number | null] {
  const unit = UNITS[metric];
  const text = cell.endsWith(unit) ? cell.slice(0, -unit.length) : cell;
  return [parseTypedNumber(text), parseTypedNumber(text, { thousands: true })];
}

function lastMark(cell: string): string | undefined {
  return toPlainDigits(cell).match(/[.,]/g)?.pop();
}

/** The decimal mark of a table, from the first value in which a mark can be nothing else. */
export function findDecimalMark(rows: Row[], columns: Columns): string | undefined {
  for (const { cells } of rows) {
    for (const { metric, index } of columns.metrics) {
      const cell = cells[index] ?? '';
      const [decimal, grouped] = readBothWays(cell, metric);
      const isClear = decimal !== null && (decimal === grouped || UNITS[metric] !== 'ppm');
      if (isClear && lastMark(cell)) return lastMark(cell);
    }
  }
  return undefined;
}

/** A cell's value: null for a failed sensor, undefined for an empty cell. */
export function readValue(
  cell: string,
  metric: Metric,
  decimalMark = '.',
): number | null | undefined | Unreadable {
  if (cell === '') return undefined;
  if (FAILED_WORDS.includes(cell.toLowerCase())) return null;

  const [decimal, grouped] = readBothWays(cell, metric);
  if (decimal === null || grouped === null) {
    return { reason: `${metric} ${quote(cell)} is not a number` };
  }
  if (decimal === grouped || UNITS[metric] !== 'ppm') return decimal;
  // No air has under 40 ppm of CO2, and no sensor reads over 40,000, so only one way fits.
  if (metric === 'co2') return isInSensorRange(metric, grouped) ? grouped : decimal;
  if (lastMark(cell) === decimalMark) return decimal;
  return { reason: `${metric} ${quote(cell)} could be ${decimal} or ${grouped}` };
}
