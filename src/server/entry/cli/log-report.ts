import { SHEET } from '../../../logs/columns/choices';
import { LIMITS, MEGABYTE } from '../../../logs/files/log-file';
import {
  excerpt,
  type LogError,
  type LogErrorCode,
  type LogProblem,
  type ProblemCode,
  type Question,
} from '../../../logs/files/problems';
import type { LogPlan } from '../../../logs/plan-log';
import { counted } from './output';

const MAX_LISTED = 20;

const LOG_ERRORS: Record<LogErrorCode, string> = {
  empty: 'it is empty',
  header_only: 'it has a header, but no rows below it',
  too_large: `it is over ${LIMITS.bytes / MEGABYTE} MB. Split it`,
  unpacks_too_large: 'it unpacks to far more than a workbook of readings does',
  too_many_rows: `it has over ${LIMITS.rows} rows. Split it`,
  too_many_columns: `it has over ${LIMITS.columns} columns`,
  line_too_long: `it has a line of over ${LIMITS.line} characters`,
  not_a_table: 'it is not a CSV, TSV or xlsx file',
  unknown_encoding: 'its text encoding cannot be read. Save it as CSV UTF-8',
  old_workbook: 'it is an old Excel file, or has a password. Save it as xlsx or CSV',
  archive: 'it is an archive, or a workbook other than xlsx. Unpack it, or save it as xlsx or CSV',
  damaged_workbook: 'the workbook is damaged or cut short',
  unknown_column: 'no single column is named',
  no_matching_row: 'no row has',
  no_readings: 'it holds no usable reading',
};

const REASONS: Record<ProblemCode, string> = {
  above_header: 'it is above the header',
  repeated_header: 'it repeats the header',
  broken_quotes: 'its quotes do not pair up',
  too_many_cells: 'it has more cells than the header',
  no_value: 'it has no value',
  not_a_number: 'is not a number',
  unclear_number: 'could hold a decimal mark or a thousands mark',
  no_time: 'it has no timestamp',
  not_a_time: 'is not a time such as 2026-03-01 06:30',
  too_early: 'is before the year 2000',
  in_future: 'is in the future',
  skipped_by_clocks: 'is a time that the clocks jumped over',
  refused: 'was the answer of the server',
};

function listed(names: string[]): string {
  const more = names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : '';
  return (
    names
      .slice(0, MAX_LISTED)
      .map((name) => `"${excerpt(name)}"`)
      .join(', ') + more
  );
}

export function describeRefusal({ code, asked, found }: LogError): string {
  return `${LOG_ERRORS[code]}${asked && ` "${asked}". There are ${listed(found) || 'none'}`}.`;
}

export function describeProblem({ line, lost, code, text, metric }: LogProblem): string {
  const reason = [metric, text && `"${text}"`, REASONS[code]].filter(Boolean).join(' ');
  return `Line ${line}, ${lost === 'line' ? 'skipped' : 'one value skipped'}: ${reason}.`;
}

/** Says what the file leaves open, and which flag settles it. */
export function describeQuestion(question: Question): string {
  switch (question.code) {
    case 'time_column':
      return question.options.length === 0
        ? 'No column holds a timestamp: a date and a time, or epoch time. Name it with --map timestamp=COLUMN.'
        : `The time could be in ${listed(question.options)}. Choose with --map timestamp=COLUMN.`;
    case 'any_metric':
      return `No column is named as temperature, humidity, co2 or ammonia. Choose among ${listed(question.options) || 'its columns'} with --map METRIC=COLUMN.`;
    case 'metric_column':
      return `The ${question.metric} could be in ${listed(question.options)}. Choose with --map ${question.metric}=COLUMN, once for each probe, or leave COLUMN empty for none.`;
    case 'source': {
      const { column, options } = question;
      const what = column === SHEET ? 'sheets of readings' : `devices, told apart by "${column}"`;
      return `It holds several ${what}: ${listed(options)}. Choose one, as with --where "${column}=${options[0]}".`;
    }
    case 'temperature_unit':
      return `"${question.column}" names no unit, and its values look like Fahrenheit. Say which with --map "temperature_f=${question.column}" or temperature_c.`;
    case 'date_order':
      return `On line ${question.line}, "${question.text}" could put the day or the month first, and the file does not settle it. Give --date-order dmy or mdy.`;
    case 'wrong_date_order':
      return `On line ${question.line}, "${question.text}" does not fit the --date-order given.`;
    case 'time_zone':
      return `On line ${question.line}, "${question.text}" has no time zone. Give one, such as --timezone Africa/Cairo.`;
  }
}

/** Which columns are read, unless they have our own names, and what is not read. */
export function describePlan(plan: LogPlan): string[] {
  const foreignRows = plan.summary?.foreignRows ?? 0;
  const probes = plan.layout.names[plan.probeColumn ?? -1];
  const time = plan.time?.columns.name ?? 'timestamp';
  return [
    ...(time.toLowerCase() === 'timestamp' ? [] : [`Reading the time from "${time}".`]),
    ...plan.series
      .filter(({ name, metric, isRatio }) => isRatio || name.toLowerCase() !== metric)
      .map(({ metric, name, unit, isRatio }) => {
        const scale = isRatio ? ', as a ratio: 0.5 is 50 %' : unit && `, in ${unit}`;
        return `Reading ${metric} from "${name}"${scale ?? ''}.`;
      }),
    ...(probes === undefined ? [] : [`Reading each probe's key from "${probes}".`]),
    ...plan.unusedSheets.map((name) => `Sheet not imported: "${name}".`),
    ...plan.unusedColumns.map((name) => `Column not imported: "${name}".`),
    ...(foreignRows > 0
      ? [`${counted(foreignRows, 'row')} of other devices or quantities left out.`]
      : []),
  ];
}
