/*
 * A flock can have millions of readings. The database judges them, away from this thread, and
 * hands over one number for each: its time, followed by a digit of marks for each sensor.
 */
import { type RawBuilder, sql } from 'kysely';
import { MARKS, type Span, type Trace, WELFARE_LIMITS } from '../../../domain/history/flock-report';
import { bandOf, type Limits } from '../../../domain/metrics/limits';
import { type ByMetric, byMetric, METRICS, type Metric } from '../../../domain/metrics/metrics';
import type { Database } from '../../platform/db/tables';

const DIGIT = 2 * Math.max(...Object.values(MARKS));
const TIME_PLACE = DIGIT ** METRICS.length;

function placeOf(metric: Metric): number {
  return DIGIT ** METRICS.indexOf(metric);
}

/** Zero where the reading says nothing of this sensor. A value on its limit is inside. */
function marksOf(metric: Metric, limits: Limits): RawBuilder<number> {
  const { low, high } = bandOf(metric, limits);
  const welfare = WELFARE_LIMITS[metric];
  const over =
    welfare === undefined
      ? ''
      : `+ case when ${metric} > ${welfare} then ${MARKS.over_welfare_limit} else 0 end`;
  return sql.raw(`${placeOf(metric)} * case
    when faults is not null and faults like '%"${metric}"%' then ${MARKS.faulty}
    when ${metric} is null then 0
    else case
      when ${metric} > ${high} then ${MARKS.above}
      when ${metric} < ${low ?? 'null'} then ${MARKS.below}
      else ${MARKS.in_range} end ${over}
    end`);
}

export async function loadTraces(
  db: Database,
  device: number,
  { from, until }: Span,
  limits: Limits,
): Promise<ByMetric<Trace>> {
  const marks = METRICS.map((metric) => marksOf(metric, limits));
  const packed = sql`(at - ${sql.lit(from)}) * ${sql.lit(TIME_PLACE)} + ${sql.join(marks, sql` + `)}`;
  const { rows } = await sql<{ list: string | null }>`
    select string_agg(cast(${packed} as text), ',') as list from readings
    where device = ${device} and at >= ${from} and at < ${until}`.execute(db);
  const readings = new Float64Array(JSON.parse(`[${rows[0]?.list ?? ''}]`)).sort();

  return byMetric((metric) => {
    const trace: Trace = { times: [], marks: [] };
    const place = placeOf(metric);
    for (const reading of readings) {
      const mark = Math.floor(reading / place) & (DIGIT - 1);
      if (mark === 0) continue;
      trace.times.push(from + Math.floor(reading / TIME_PLACE));
      trace.marks.push(mark);
    }
    return trace;
  });
}
