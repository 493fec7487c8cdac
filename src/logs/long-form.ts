import { readMetricName } from '../domain/metrics/metric-names';
import { namesUnit, namesValue } from './column-words';
import type { Layout } from './layout';
import type { Row } from './log-file';
import type { Series } from './series';

/** More than any farm's sensors, and few enough to hold and to offer as a list. */
export const MOST_DISTINCT_VALUES = 500;
const TEXT = /\p{L}/u;

export interface LongFormSurvey {
  see(row: Row): void;
  /** A series for each name in the column that names the metrics best. */
  conclude(): Series[];
}

/**
 * For a table with one column of values, and another that says what each row measures, as Home
 * Assistant writes. Undefined for any other. A metric may first appear far down, so it sees all rows.
 */
export function surveyLongForm({ labels, sample }: Layout): LongFormSurvey | undefined {
  // InfluxDB writes a `result` column, empty or of one word, before its `_value`.
  const valueColumns = labels.flatMap((label, column) => (namesValue(label) ? [column] : []));
  const hasNumbers = (column: number): boolean =>
    sample.some(({ cells }) => /^[-+]?\p{Nd}/u.test(cells[column] ?? ''));
  const index = valueColumns.find(hasNumbers) ?? valueColumns[0] ?? -1;
  if (index < 0 || labels.some(readMetricName)) return undefined;
  const unitIndex = labels.findIndex(namesUnit);
  const unitsByName = labels.map(() => new Map<string, string>());

  function see({ cells }: Row): void {
    for (const [column, units] of unitsByName.entries()) {
      const name = cells[column] ?? '';
      if (column === index || column === unitIndex || name === labels[column]) continue;
      if (units.size < MOST_DISTINCT_VALUES && !units.has(name) && TEXT.test(name)) {
        units.set(name, cells[unitIndex] ?? '');
      }
    }
  }

  function conclude(): Series[] {
    const candidates = unitsByName.map((units, column) => {
      const series = [...units].map(([name, unit]) => ({
        name,
        label: `${name} (${unit})`,
        index,
        key: { index: column, name },
      }));
      const metrics = new Set(series.map(({ label }) => readMetricName(label)?.metric));
      metrics.delete(undefined);
      // `Grandeza` holds `CO2` where `Dispositivo` holds `CT-CO2-0`: the shorter is the name.
      const length = Math.min(...series.map(({ name }) => name.length));
      return { series, count: metrics.size, length };
    });
    const [best] = candidates.sort((a, b) => b.count - a.count || a.length - b.length);
    return best?.count ? best.series : [];
  }

  return { see, conclude };
}
