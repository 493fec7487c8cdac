import { findUnit, readMetricName } from '../../domain/metrics/metric-names';
import { byMetric, METRICS, type Metric } from '../../domain/metrics/metrics';
import { MAX_SENSOR_KEY } from '../../domain/metrics/sensors';
import { findDecimalMark, MAX_RATIO, readValue, type ValueRules } from '../cells/values';
import type { Row } from '../files/log-file';
import type { Question } from '../files/problems';
import { candidatesFor, DEGREES, type Series } from './candidates';
import { findColumn, type LogChoices } from './choices';
import { namesUnit, namesValue } from './column-words';
import { CLEAR_MAJORITY } from './date-order';
import type { Layout } from './layout';

export interface MetricSeries extends Series, ValueRules {
  /** Its sensor's key, where the metric has several columns. */
  probe?: string;
  /** The column that gives each row's unit. */
  unitIndex?: number;
}

interface ChosenSeries {
  chosen: MetricSeries[];
  questions: Question[];
  /** By metric, the names of all the columns that may hold it. */
  rivals: Partial<Record<Metric, string[]>>;
}

/** A probe is known by its column's name, less a unit at its end. */
const LAST_UNIT = /[ ,/_]*[([]? ?(?:[°º] ?[CFK]|[℃℉]|% ?(?:RH)?|pp[mb]) ?[)\]]?$/i;

export function isInSeries({ cells }: Row, { key }: Series): boolean {
  return key === undefined || cells[key.index] === key.name;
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

/** Names that would be the same without their units keep them. */
function probeKeys(series: Series[]): string[] {
  const short = series.map(({ name }) => name.replace(LAST_UNIT, '') || name);
  const keys = new Set(short).size === short.length ? short : series.map(({ name }) => name);
  return keys.map((key) => key.slice(-MAX_SENSOR_KEY));
}

/** Which series hold each metric: those that a person chose, else those whose names say so. */
export function chooseSeries(layout: Layout, all: Series[], choices: LogChoices): ChosenSeries {
  const named = {
    names: all.map(({ name }) => name),
    headings: all.map(({ index, key }) => (key ? [] : (layout.headings[index] ?? []))),
  };
  // A number counts all columns, and the time's is not among the series.
  const find = (name: string): Series | undefined =>
    all.find(({ index, key }) => !key && name === `#${index + 1}`) ?? all[findColumn(named, name)];
  const asked = byMetric((metric) => {
    const names = choices.metrics?.[metric];
    return names === undefined
      ? names
      : [...new Set([names ?? []].flat().flatMap((name) => find(name) ?? []))];
  });
  const isTaken = (one: Series, taken: Series): boolean =>
    taken === one || (!taken.key && taken.index === one.index);

  const questions: Question[] = [];
  const rivals: ChosenSeries['rivals'] = {};
  const found = METRICS.flatMap((metric): Omit<MetricSeries, 'decimalMark'>[] => {
    const others = METRICS.flatMap((other) => (other === metric ? [] : (asked[other] ?? [])));
    const free = all.filter((one) => !others.some((taken) => isTaken(one, taken)));
    const { options, sure } = candidatesFor(metric, free, layout.sample);
    rivals[metric] = options.map(({ name }) => name);
    const own = asked[metric] ?? sure;
    const isOpen = own.length === 0 && !asked[metric] && options.length > 0;
    if (isOpen || (choices.sensor && own.length > 1)) {
      const names = (isOpen ? options : own).map(({ name }) => name);
      questions.push({ code: 'metric_column', metric, options: names });
      return [];
    }
    const stated = metric === 'temperature' ? scaleInTitles(layout) : undefined;
    const keys = own.length > 1 ? probeKeys(own) : [];
    return own.map((series, place) => {
      const unit = choices.units?.[metric] ?? findUnit(metric, series.label) ?? stated;
      const isStated = series.key || choices.units?.[metric];
      const unitIndex = isStated ? undefined : layout.unitColumns.get(series.index)?.index;
      return { ...series, metric, unit, unitIndex, probe: keys[place] };
    });
  });

  const decimalMark = findDecimalMark(
    layout.sample.flatMap((row) =>
      found
        .filter((series) => isInSeries(row, series))
        .map(({ index, metric }) => ({ cell: row.cells[index] ?? '', metric })),
    ),
  );
  return { chosen: found.map((series) => ({ ...series, decimalMark })), questions, rivals };
}

/** No house's air is drier than this, so a column that stays below it is something else. */
const MIN_HIGHEST_RATIO = 0.1;

/** Marks each humidity that the whole file gives as a ratio. Only a likely one costs a pass. */
export async function markRatios({ sheet, sample }: Layout, all: MetricSeries[]): Promise<void> {
  for (const series of all.filter(({ metric }) => metric === 'humidity')) {
    const tally = { fractions: 0, percentages: 0 };
    const see = (row: Row): void => {
      const cell = isInSeries(row, series) ? (row.cells[series.index] ?? '') : '';
      const value = readValue(cell, series);
      if (typeof value !== 'number' || value < MIN_HIGHEST_RATIO || value === 1) return;
      tally[value > MAX_RATIO || /[%٪]/.test(cell) ? 'percentages' : 'fractions'] += 1;
    };
    sample.forEach(see);
    if (tally.percentages > tally.fractions) continue;
    for await (const rows of sheet.rows()) rows.forEach(see);
    series.isRatio = tally.fractions > CLEAR_MAJORITY * tally.percentages;
  }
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
      const count = (texts: string[]): number =>
        new Set(texts.flatMap((text) => readMetricName(text)?.metric ?? [])).size;
      const byName = count(series.map(({ name }) => name));
      // `Grandeza` holds `CO2` where `Dispositivo` holds `CT-CO2-0`: the shorter is the name.
      const length = Math.min(...series.map(({ name }) => name.length));
      return { series, count: count(series.map(({ label }) => label)), byName, length };
    });
    const [best] = candidates.sort(
      (a, b) =>
        b.count - a.count ||
        b.byName - a.byName ||
        a.series.length - b.series.length ||
        a.length - b.length,
    );
    return best?.count ? best.series : [];
  }

  return { see, conclude };
}
