import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { isolateName } from '../../../i18n/isolate';
import { metricLabel } from '../../../i18n/metric-text';
import { formatNumber } from '../../../i18n/numbers';
import { SHEET } from '../../../logs/columns/choices';
import { LIMITS, MEGABYTE } from '../../../logs/files/log-file';
import {
  LogError,
  type LogErrorCode,
  type LogProblem,
  type ProblemCode,
  type Question,
} from '../../../logs/files/problems';
import { ApiError } from '../../../store/http/api-error';
import { errorText } from '../../base/error-text';

const megabytes = formatNumber(LIMITS.bytes / MEGABYTE);
const rows = formatNumber(LIMITS.rows);
const NOT_THERE = msg`The file does not hold what was chosen.`;

const LOG_ERRORS: Record<LogErrorCode, MessageDescriptor> = {
  empty: msg`The file is empty.`,
  header_only: msg`The file has a header, but no rows below it.`,
  too_large: msg`The file is over ${megabytes} MB. Split it into smaller ones.`,
  unpacks_too_large: msg`The file unpacks to far more than a workbook of readings does.`,
  too_many_rows: msg`The file has over ${rows} rows. Split it into smaller ones.`,
  too_many_columns: msg`The file has too many columns to be a table of readings.`,
  line_too_long: msg`The file has a line too long to be a row of readings.`,
  not_a_table: msg`This is not a CSV, TSV or xlsx file.`,
  unknown_encoding: msg`The file's text encoding cannot be read. Save it as CSV UTF-8.`,
  old_workbook: msg`This is an old Excel file, or it has a password. Save it as xlsx or CSV.`,
  archive: msg`This is an archive, or a workbook other than xlsx. Unpack it, or save it as xlsx or CSV.`,
  damaged_workbook: msg`The workbook is damaged or cut short.`,
  unknown_column: NOT_THERE,
  no_matching_row: NOT_THERE,
  no_readings: msg`The file holds no usable reading.`,
};

const REASONS: Record<ProblemCode, MessageDescriptor> = {
  above_header: msg`Above the header`,
  repeated_header: msg`The header again`,
  broken_quotes: msg`Quotes do not pair up`,
  too_many_cells: msg`More cells than the header has`,
  no_value: msg`No value`,
  not_a_number: msg`Not a number`,
  unclear_number: msg`Could be a decimal or thousands`,
  no_time: msg`No time`,
  not_a_time: msg`Not a date and time`,
  too_early: msg`Before the year 2000`,
  in_future: msg`In the future`,
  skipped_by_clocks: msg`A time that the clocks jumped over`,
  refused: msg`Refused by the server`,
};

export function failureText(i18n: I18n, error: unknown): string {
  if (error instanceof LogError) return i18n._(LOG_ERRORS[error.code]);
  if (error instanceof ApiError) return errorText(i18n, error);
  return i18n._(
    msg`The file could not be opened. It may have been moved or changed: choose it again.`,
  );
}

export function problemText(i18n: I18n, { code, metric }: LogProblem): string {
  const reason = i18n._(REASONS[code]);
  return metric ? `${metricLabel(i18n, metric)}: ${reason}` : reason;
}

export function questionText(i18n: I18n, question: Question): string {
  const column = 'column' in question ? isolateName(i18n, question.column) : '';
  const example = 'text' in question ? `\u2066${question.text}\u2069` : '';
  switch (question.code) {
    case 'time_column':
      return i18n._(msg`Which column holds the date and time?`);
    case 'any_metric':
      return i18n._(msg`No column is named as a reading. Choose at least one.`);
    case 'metric_column': {
      const metric = metricLabel(i18n, question.metric);
      return i18n._(msg`${metric}: several columns could hold it. Which one?`);
    }
    case 'source':
      return question.column === SHEET
        ? i18n._(msg`Several sheets hold readings. Which one is this device's?`)
        : i18n._(msg`The file holds several devices, told apart by ${column}. Which one is this?`);
    case 'temperature_unit':
      return i18n._(
        msg`${column} names no unit, and its values look like Fahrenheit. Which is it?`,
      );
    case 'date_order':
      return i18n._(msg`Does ${example} put the day or the month first?`);
    case 'wrong_date_order':
      return i18n._(msg`${example} does not fit this order of day and month.`);
    case 'time_zone':
      return i18n._(msg`In which time zone was the logger's clock?`);
  }
}
