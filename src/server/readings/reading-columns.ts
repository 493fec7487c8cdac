import type { IssueCode, JudgedValues, RawValues } from '../../domain/faults';
import { type ByMetric, METRICS, type Metric } from '../../domain/metrics';
import type { ReadingsTable } from '../db/tables';

export type ValueColumns = Pick<ReadingsTable, Metric | 'faults' | 'uncalibrated'>;

type StoredFaults = Partial<ByMetric<{ code: IssueCode; raw: number | null }>>;

/** A metric's column holds only a usable value. What a failed sensor sent is kept in `faults`. */
export function toColumns(values: JudgedValues): ValueColumns {
  let faults: StoredFaults | undefined;
  let uncalibrated: RawValues | undefined;
  for (const metric of METRICS) {
    const judged = values[metric];
    if (judged?.fault) faults = { ...faults, [metric]: { code: judged.fault, raw: judged.raw } };
    else if (judged && judged.raw !== judged.value)
      uncalibrated = { ...uncalibrated, [metric]: judged.raw };
  }
  return {
    temperature: values.temperature?.value ?? null,
    humidity: values.humidity?.value ?? null,
    co2: values.co2?.value ?? null,
    ammonia: values.ammonia?.value ?? null,
    faults: faults ? JSON.stringify(faults) : null,
    uncalibrated: uncalibrated ? JSON.stringify(uncalibrated) : null,
  };
}

export function fromColumns(row: ValueColumns): JudgedValues {
  const faults: StoredFaults = row.faults ? JSON.parse(row.faults) : {};
  const uncalibrated: RawValues = row.uncalibrated ? JSON.parse(row.uncalibrated) : {};
  const values: JudgedValues = {};
  for (const metric of METRICS) {
    const value = row[metric];
    const fault = faults[metric];
    if (fault) values[metric] = { value, raw: fault.raw, fault: fault.code };
    else if (value !== null) values[metric] = { value, raw: uncalibrated[metric] ?? value };
  }
  return values;
}
