import type { Unit } from '../../domain/metrics/metric-names';
import type { Metric } from '../../domain/metrics/metrics';
import { toPlainDigits } from '../../domain/text/typed-number';
import { LogError } from '../files/problems';

export type DateOrder = 'dmy' | 'mdy';

/** The name by which `where` chooses one of a workbook's sheets. */
export const SHEET = 'sheet';

/** What a person says about a file. Columns go by name, or by number as `#3`. */
export interface LogChoices {
  /** The zone of times that name none. */
  timeZone?: string;
  dateOrder?: DateOrder;
  /** One column, or a date's and a time's joined by ` + `. */
  time?: string;
  /** Null leaves the metric out. */
  metrics?: Partial<Record<Metric, string | null>>;
  /** Wins over the unit in the header. */
  units?: Partial<Record<Metric, Unit>>;
  /** Only rows with these values in these columns are read. */
  where?: Record<string, string>;
}

/** A name as it is compared: a person cannot be asked to match case, or to type `CO₂`. */
export function loosely(name: string): string {
  return toPlainDigits(name).toLowerCase().replace(/\s+/g, '');
}

/** The place of the column that a person named, in full or by a start that only it has. */
export function findColumn(names: string[], asked: string): number {
  const placesWhere = (fits: (name: string, index: number) => boolean): number[] =>
    names.flatMap((name, index) => (fits(name, index) ? [index] : []));
  const wanted = loosely(asked);
  const [place] =
    [
      placesWhere((name) => name === asked),
      placesWhere((name, index) => loosely(name) === wanted || `#${index + 1}` === wanted),
      placesWhere((name) => loosely(name.split(/[,([]/)[0] ?? '') === wanted),
    ].find((places) => places.length === 1) ?? [];
  if (place === undefined) throw new LogError('unknown_column', asked, names);
  return place;
}
