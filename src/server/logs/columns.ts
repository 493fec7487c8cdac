import { isMetric, METRICS, type Metric, UNITS } from '../../domain/metrics';
import { toPlainDigits } from '../../domain/typed-number';
import { LogError, quote } from './problems';
import type { Row } from './rows';

/** Where a table keeps what we read. Numbers are cell indexes. */
export interface Columns {
  header: Row;
  time: number | undefined;
  metrics: { metric: Metric; index: number }[];
  unused: string[];
}

const TIME = 'timestamp';

function simplified(name: string): string {
  return toPlainDigits(name)
    .toLowerCase()
    .replace(/[\s_()[\]°\ufffd]/g, '');
}

/** Only our own unit may follow a name: a column of °F must never pass for one of °C. */
function meaningOf(name: string): Metric | typeof TIME | undefined {
  const simple = simplified(name);
  if (simple === TIME) return TIME;
  return METRICS.find((metric) => [metric, simplified(metric + UNITS[metric])].includes(simple));
}

function columnsOf(header: Row): Columns {
  const meanings = header.cells.map(meaningOf);
  const repeated = meanings.find((meaning, index) => meaning && meanings.indexOf(meaning) < index);
  if (repeated) throw new LogError(`line ${header.line} names the column ${repeated} twice`);
  return {
    header,
    time: meanings.includes(TIME) ? meanings.indexOf(TIME) : undefined,
    metrics: METRICS.filter((metric) => meanings.includes(metric)).map((metric) => ({
      metric,
      index: meanings.indexOf(metric),
    })),
    unused: header.cells.filter((name, index) => name !== '' && !meanings[index]),
  };
}

/** Finds the header among a table's first rows, below any title. */
export function findColumns(firstRows: Row[]): Columns {
  const [top] = firstRows;
  if (top === undefined) throw new LogError('it is empty');

  const naming = firstRows.filter(({ cells }) => cells.map(meaningOf).some(isMetric));
  const header = naming.find(({ cells }) => cells.map(meaningOf).includes(TIME)) ?? naming[0];
  if (header) return columnsOf(header);
  throw new LogError(
    `no line names a column ${METRICS.join(', ')}. Line ${top.line} is ${quote(top.cells.join(','))}`,
  );
}
