import { readMetricName } from '../domain/metrics/metric-names';
import { loosely, SHEET } from './choices';
import { namesValue } from './column-words';
import { type Layout, readLayout } from './layout';
import { LIMITS, type LogFile, type Sheet } from './log-file';
import { LogError, type RefusalCode } from './problems';
import { readTextRows } from './text/rows';
import { findTimeColumns } from './times/time-columns';
import { openWorkbook } from './xlsx/workbook';

export interface OpenTable {
  layout: Layout;
  /** The sheets that could be meant. With more than one, a person must choose. */
  likelySheets: string[];
  otherSheets: string[];
}

const ZIP = 'PK\x03\x04';

/** How files begin that people take for a log. The first is also a workbook with a password. */
const OTHER_KINDS: [RefusalCode, string[]][] = [
  ['old_workbook', ['\xd0\xcf\x11\xe0']],
  ['archive', ['\x1f\x8b', 'Rar!', '7z\xbc']],
  [
    'not_a_table',
    ['%PDF', '\x89PNG', '\xff\xd8\xff', 'SQLite', '<?xml', '<!', '<html', '{', '[{', '[\n'],
  ],
];

async function openSheets(file: LogFile): Promise<Sheet[]> {
  if (file.size > LIMITS.bytes) throw new LogError('too_large');
  const start = String.fromCharCode(...(await file.read(0, Math.min(file.size, 8))));
  if (start.startsWith(ZIP)) return openWorkbook(file);
  for (const [code, starts] of OTHER_KINDS) {
    if (starts.some((known) => start.startsWith(known))) throw new LogError(code);
  }
  return [{ name: '', rows: () => readTextRows(file) }];
}

function likeness(layout: Layout): number {
  if (layout.sample.length === 0) return layout.header ? 1 : 0;
  const hasMetric = layout.labels.some((label) => readMetricName(label) || namesValue(label));
  return 2 + Number(hasMetric) + 2 * Number(findTimeColumns(layout).all.length > 0);
}

/** The table of readings in a file, whatever kind of file it is and whatever its name says. */
export async function openTable(file: LogFile, sheetName: string | undefined): Promise<OpenTable> {
  const sheets = await openSheets(file);
  const names = sheets.map(({ name }) => name);
  const isAsked = ({ name }: Sheet): boolean =>
    sheetName === undefined || name === '' || loosely(name) === loosely(sheetName);

  let best: { layout: Layout; score: number; names: string[] } | undefined;
  for (const sheet of sheets.filter(isAsked)) {
    const layout = await readLayout(sheet);
    const score = likeness(layout);
    if (score === best?.score) best.names.push(sheet.name);
    else if (score > (best?.score ?? -1)) best = { layout, score, names: [sheet.name] };
  }
  if (!best && sheetName) throw new LogError('no_matching_row', `${SHEET}=${sheetName}`, names);
  if (!best?.score) throw new LogError('empty');
  const { layout } = best;
  if (layout.sample.length === 0) throw new LogError('header_only');
  const otherSheets = names.filter((name) => name !== layout.sheet.name);
  return { layout, likelySheets: best.names, otherSheets };
}
