/** Some meters write each value's unit in a column of its own, beside the value. */
import { findUnit } from '../../domain/metrics/metric-names';
import { METRICS } from '../../domain/metrics/metrics';
import { parseTypedNumber } from '../../domain/text/typed-number';
import { readStamp } from '../cells/stamps';
import type { Row } from '../files/log-file';
import { namesUnit, namesValue } from './column-words';

export interface UnitColumn {
  index: number;
  /** Its first cell, as a header would put it. */
  text: string;
}

const isUnit = (text: string): boolean => METRICS.some((metric) => findUnit(metric, text));

/** By the place of the values' column, whose own name must not state a unit. */
export function findUnitColumns(labels: string[], sample: Row[]): Map<number, UnitColumn> {
  const cellsOf = (index: number): string[] => sample.flatMap(({ cells }) => cells[index] || []);
  const hasNumbers = (index: number): boolean =>
    cellsOf(index).some((cell) => parseTypedNumber(cell) !== null);
  const hasNames = (index: number): boolean =>
    cellsOf(index).some((cell) => /\p{L}/u.test(cell) && !readStamp(cell));
  const places = labels.flatMap((label, index) => (namesUnit(label) ? [index] : []));
  const [firstPlace = 0] = places;
  const before = labels[firstPlace - 1] ?? '';
  const step =
    hasNumbers(firstPlace - 1) && (namesValue(before) || !namesValue(labels[firstPlace + 1] ?? ''))
      ? -1
      : 1;

  const found = new Map<number, UnitColumn>();
  for (const index of places) {
    const [units, label = ''] = [cellsOf(index), labels[index + step]];
    const [first = ''] = units;
    // In a table with a row for each metric, the rows' names and units tell the metrics apart.
    const isLong =
      places.length === 1 &&
      namesValue(label) &&
      (units.some((unit) => unit !== first) ||
        labels.some((_, at) => at !== index && hasNames(at)));
    if (isLong || !isUnit(first) || !hasNumbers(index + step) || /[°%]|pp[mb]/i.test(label))
      continue;
    const scale = findUnit('temperature', first);
    found.set(index + step, { index, text: scale ? `°${scale}` : first });
  }
  return found;
}
