import type { Metric } from '../../domain/metrics/metrics';

const MAX_EXCERPT_LENGTH = 40;

export type LogErrorCode =
  | 'empty'
  | 'header_only'
  | 'too_large'
  | 'unpacks_too_large'
  | 'too_many_rows'
  | 'too_many_columns'
  | 'line_too_long'
  | 'not_a_table'
  | 'unknown_encoding'
  | 'old_workbook'
  | 'archive'
  | 'damaged_workbook'
  | 'unknown_column'
  | 'no_matching_row'
  | 'no_readings';

/** The file cannot be read at all. */
export class LogError extends Error {
  readonly code: LogErrorCode;
  /** What was asked for and is not there, and what there is instead. */
  readonly asked: string;
  readonly found: string[];

  constructor(code: LogErrorCode, asked = '', found: string[] = []) {
    super(code);
    this.code = code;
    this.asked = asked;
    this.found = found;
  }
}

export type ProblemCode =
  | 'above_header'
  | 'repeated_header'
  | 'broken_quotes'
  | 'too_many_cells'
  | 'no_value'
  | 'not_a_number'
  | 'unclear_number'
  | 'no_time'
  | 'not_a_time'
  | 'too_early'
  | 'in_future'
  | 'skipped_by_clocks'
  | 'refused';

/** Why a cell or a line cannot be used. `text` is what stands there. */
export interface Unreadable {
  code: ProblemCode;
  text?: string;
  metric?: Metric;
}

/** A line, or one value of a line, that was left out. */
export interface LogProblem extends Unreadable {
  line: number;
  lost: 'line' | 'value';
}

/** What the file cannot tell, so a person must. `options` are the possible answers. */
export type Question =
  | { code: 'time_column' | 'any_metric'; options: string[] }
  | { code: 'metric_column'; metric: Metric; options: string[] }
  | { code: 'source'; column: string; options: string[] }
  | { code: 'temperature_unit'; column: string }
  | { code: 'date_order' | 'wrong_date_order' | 'time_zone'; line: number; text: string };

/** A file's text as it may stand in a message: short, and on one line. */
export function excerpt(text: string): string {
  const short = text.length > MAX_EXCERPT_LENGTH ? `${text.slice(0, MAX_EXCERPT_LENGTH)}…` : text;
  return short.replace(/\p{Cc}+/gu, ' ');
}
