import { findUnit, readMetricName } from '../../domain/metrics/metric-names';
import { METRICS, type Metric } from '../../domain/metrics/metrics';
import { findDecimalMark, type ValueRules } from '../cells/values';
import type { Row } from '../files/log-file';
import type { Question } from '../files/problems';
import { findColumn, type LogChoices } from './choices';
import { namesUnit, namesValue } from './column-words';
import type { Layout } from './layout';

/** Values of one kind: a column, or those of its rows that have a `key` in another column. */
export interface Series {
  name: string;
  label: string;
  index: number;
  key?: { index: number; name: string };
}

export type MetricSeries = Series & ValueRules;

const DIGIT = /[\d٠-٩۰-۹]/;
const DEGREES = /[°º] ?[CF]\b|[℃℉]|celsius|fahrenheit/gi;

export function isInSeries({ cells }: Row, { key }: Series): boolean {
  return key === undefined || cells[key.index] === key.name;
}

/** The series that may be this metric, less those that another has a plain lead over. */
function candidatesFor(metric: Metric, all: Series[], sample: Row[]): Series[] {
  const ranked = all.flatMap((series) => {
    const meaning = readMetricName(series.label);
    if (meaning?.metric !== metric) return [];
    const hasValues =
      series.key || sample.some(({ cells }) => DIGIT.test(cells[series.index] ?? ''));
    return [{ series, rank: (meaning.byUnitAlone ? 0 : 1) + (hasValues ? 2 : 0) }];
  });
  const top = Math.max(...ranked.map(({ rank }) => rank));
  const best = ranked.filter(({ rank }) => rank === top).map(({ series }) => series);
  // The same sensor in both scales is no choice.
  const bareNames = new Set(
    best.map(({ label }) => label.replace(DEGREES, '').replace(/[ _][cf]$/i, '')),
  );
  const inCelsius = best.filter(({ label }) => findUnit(metric, label) === 'C');
  return bareNames.size === 1 && inCelsius.length === 1 ? inCelsius : best;
}

/** A logger may state its scale once, above the table. */
function scaleInTitles({ titles }: Layout): ValueRules['unit'] {
  const scales = new Set(
    titles
      .join()
      .match(DEGREES)
      ?.map((text) => findUnit('temperature', text)),
  );
  return scales.size === 1 ? [...scales][0] : undefined;
}

/** Which series holds each metric: the one that a person chose, else the one whose name says so. */
export function chooseSeries(
  layout: Layout,
  all: Series[],
  choices: LogChoices,
): { chosen: MetricSeries[]; questions: Question[] } {
  const names = all.map(({ name }) => name);
  const asked = METRICS.map((metric) => {
    const name = choices.metrics?.[metric];
    if (typeof name !== 'string') return name;
    // A number counts all columns, and the time's is not among the series.
    const numbered = all.find(({ index, key }) => !key && name === `#${index + 1}`);
    return numbered ?? all[findColumn(names, name)];
  });
  const free = all.filter(
    (one) =>
      !asked.some(
        (taken) => taken === one || (one.key && !taken?.key && taken?.index === one.index),
      ),
  );

  const questions: Question[] = [];
  const found = METRICS.flatMap((metric, place) => {
    const wanted = asked[place];
    if (wanted === null) return [];
    const [series, ...rivals] = wanted ? [wanted] : candidatesFor(metric, free, layout.sample);
    if (series === undefined) return [];
    if (rivals.length > 0) {
      const options = [series, ...rivals].map(({ name }) => name);
      questions.push({ code: 'metric_column', metric, options });
      return [];
    }
    const stated = metric === 'temperature' ? scaleInTitles(layout) : undefined;
    const unit = choices.units?.[metric] ?? findUnit(metric, series.label) ?? stated;
    return [{ ...series, metric, unit }];
  });

  const decimalMark = findDecimalMark(
    layout.sample.flatMap((row) =>
      found
        .filter((series) => isInSeries(row, series))
        .map(({ index, metric }) => ({ cell: row.cells[index] ?? '', metric })),
    ),
  );
  return { chosen: found.map((series) => ({ ...series, decimalMark })), questions };
}

/** More than any farm's sensors, and few enough to hold and to offer as a list. */
export const MAX_DISTINCT_VALUES = 500;
const TEXT = /\p{L}/u;

interface LongFormSurvey {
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
      if (units.size < MAX_DISTINCT_VALUES && !units.has(name) && TEXT.test(name)) {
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
