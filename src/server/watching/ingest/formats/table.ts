/** A message's readings by sensor. Thousands of them then cost little to hold and to judge. */
import { MAX_READINGS_PER_CALL } from '../../../../domain/api/ingest';
import { isAnyMetric } from '../../../../domain/metrics/metrics';
import { isFields, type SentSensor, type SentValue, type SentValues } from './decoded';
import { readTime } from './fields';

export interface SentSeries extends SentSensor {
  /** For each value, the place of its reading in `times`. */
  rows: number[];
  values: SentValue['value'][];
}

export interface SentTable {
  /** Null is stamped on arrival. */
  times: (number | null)[];
  series: SentSeries[];
}

export function tabulate(readings: readonly SentValues[]): SentTable {
  const series = new Map<string, SentSeries>();
  readings.forEach(({ values }, row) => {
    for (const { key, metric, use, isInCase, value } of values) {
      const name = `${metric} ${key}`;
      const own = series.get(name) ?? { key, metric, use, isInCase, rows: [], values: [] };
      series.set(name, own);
      own.rows.push(row);
      own.values.push(value);
    }
  });
  return { times: readings.map(({ at }) => at), series: [...series.values()] };
}

/**
 * Reads at once a list of our own form in which nothing needs a second look, as a backlog's or an
 * import's mostly is. Gives null for any other body.
 */
export function readSoundList(body: unknown, isSound: (at: number) => boolean): SentTable | null {
  if (!Array.isArray(body) || body.length === 0 || body.length > MAX_READINGS_PER_CALL) return null;
  const times: number[] = [];
  const series = new Map<string, SentSeries>();
  for (const fields of body) {
    if (!isFields(fields)) return null;
    const { at, lacksOffset } = readTime('timestamp', fields.timestamp);
    if (at === null || lacksOffset || !isSound(at)) return null;
    let isEmpty = true;
    for (const key in fields) {
      if (key === 'timestamp') continue;
      const value = fields[key];
      let own = series.get(key);
      if (!own && isAnyMetric(key)) {
        own = { key, metric: key, rows: [], values: [] };
        series.set(key, own);
      }
      if (!own || (typeof value !== 'number' && value !== null)) return null;
      own.rows.push(times.length);
      own.values.push(value);
      isEmpty = false;
    }
    if (isEmpty) return null;
    times.push(at);
  }
  return { times, series: [...series.values()] };
}
