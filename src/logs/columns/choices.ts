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
  /** Several columns are several probes. Null leaves the metric out. */
  metrics?: Partial<Record<Metric, string | string[] | null>>;
  /** The key of the one sensor whose history it is. */
  sensor?: string;
  /** Wins over the unit in the header. */
  units?: Partial<Record<Metric, Unit>>;
  /** Only rows with these values in these columns are read. */
  where?: Record<string, string>;
}

/** A name as it is compared: a person cannot be asked to match case, or to type `CO₂`. */
export function loosely(name: string): string {
  return toPlainDigits(name).toLowerCase().replace(/\s+/g, '');
}

/** `headings` are each column's own cells, in a header of several rows. */
interface Named {
  names: string[];
  headings: string[][];
}

/** The column that a person named: in full, by one of its headings, or by a start that only it has. */
export function placeOf({ names, headings }: Named, asked: string): number | undefined {
  const placesWhere = (fits: (name: string, index: number) => boolean): number[] =>
    names.flatMap((name, index) => (fits(name, index) ? [index] : []));
  const wanted = loosely(asked);
  const isHeading = (cell: string): boolean => loosely(cell) === wanted;
  return [
    placesWhere((name) => name === asked),
    placesWhere((name, index) => loosely(name) === wanted || `#${index + 1}` === wanted),
    placesWhere((_, index) => isHeading(headings[index]?.[0] ?? '')),
    placesWhere((_, index) => headings[index]?.some(isHeading) ?? false),
    placesWhere((name) => isHeading(name.split(/[,([]/)[0] ?? '')),
    placesWhere((name) => isHeading(name.split(/[/°%]/)[0] ?? '')),
  ].find((places) => places.length === 1)?.[0];
}

export function findColumn(named: Named, asked: string): number {
  const place = placeOf(named, asked);
  if (place === undefined) throw new LogError('unknown_column', asked, named.names);
  return place;
}
