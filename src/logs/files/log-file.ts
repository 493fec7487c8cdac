export const MEGABYTE: number = 1_000_000;

/** Well above real use: a year of one device is a million rows, and some 50 MB. */
export const LIMITS: Record<'bytes' | 'unpackedBytes' | 'rows' | 'columns' | 'line', number> = {
  bytes: 500 * MEGABYTE,
  unpackedBytes: 1000 * MEGABYTE,
  rows: 5_000_000,
  columns: 1000,
  line: 50_000,
};

/** A file on a disk or in a browser. It is read in pieces, several times over, and never held. */
export interface LogFile {
  size: number;
  read(start: number, end: number): Promise<Uint8Array>;
}

export interface Row {
  line: number;
  cells: string[];
  /** Its quotes do not pair up, so its cells cannot be trusted. */
  broken?: boolean;
}

/** A text file's one table, or one of a workbook's. */
export interface Sheet {
  name: string;
  /** The rows that are not blank, from the top, some at a time. */
  rows(): AsyncGenerator<Row[]>;
}

export function fromBlob(blob: Blob): LogFile {
  return {
    size: blob.size,
    read: async (start, end) => new Uint8Array(await blob.slice(start, end).arrayBuffer()),
  };
}

export async function* readPieces(
  file: LogFile,
  pieceBytes: number,
  from = 0,
  to = file.size,
): AsyncGenerator<Uint8Array> {
  const end = Math.min(to, file.size);
  for (let start = from; start < end; start += pieceBytes) {
    yield await file.read(start, Math.min(start + pieceBytes, end));
  }
}

type FileKind = 'text' | 'zip' | 'old_workbook' | 'archive' | 'not_a_table';

/** How files begin that people take for text. A workbook with a password begins as an old one. */
const STARTS: [FileKind, string[]][] = [
  ['zip', ['PK\x03\x04']],
  ['old_workbook', ['\xd0\xcf\x11\xe0']],
  ['archive', ['\x1f\x8b', 'Rar!', '7z\xbc']],
  [
    'not_a_table',
    ['%PDF', '\x89PNG', '\xff\xd8\xff', 'SQLite', '<?xml', '<!', '<html', '{', '[{', '[\n'],
  ],
];

export async function kindOf(file: LogFile): Promise<FileKind> {
  const start = String.fromCharCode(...(await file.read(0, Math.min(file.size, 8))));
  return STARTS.find(([, known]) => known.some((one) => start.startsWith(one)))?.[0] ?? 'text';
}
