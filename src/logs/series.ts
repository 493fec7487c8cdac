import { findUnit, readMetricName } from '../domain/metrics/metric-names';
import { METRICS, type Metric } from '../domain/metrics/metrics';
import { findColumn, type LogChoices } from './choices';
import type { Layout } from './layout';
import type { Row } from './log-file';
import type { Question } from './problems';
import { findDecimalMark, type ValueRules } from './values';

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
