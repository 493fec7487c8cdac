import { createReadStream } from 'node:fs';
import { LogError } from './problems';

const LONGEST_LINE = 1_000_000;
const LINE_END = /\r{0,2}\n|\r/;
const SNIFFED_BYTES = 512;
/** How a zip (xlsx, ods), an old Excel file and a gzip begin, in hexadecimal. */
const PACKED_FILE = /^(504b0304|d0cf11e0|1f8b)/;

const FILE_ERRORS: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

async function* readBytes(path: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new LogError(FILE_ERRORS[code] ?? message);
  }
}

function encodingOf(start: Buffer): string {
  const signature = start.toString('hex', 0, 4);
  if (PACKED_FILE.test(signature)) {
    throw new LogError('it is a workbook or an archive, not text. Save it as CSV');
  }
  if (signature.startsWith('fffe')) return 'utf-16le';
  if (signature.startsWith('feff')) return 'utf-16be';
  // With no byte-order mark, UTF-16 shows in the zero half of every Latin letter and digit.
  const sample = start.subarray(0, SNIFFED_BYTES);
  const zerosAt = (parity: number): number =>
    sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  if (zerosAt(1) > sample.length / 4) return 'utf-16le';
  return zerosAt(0) > sample.length / 4 ? 'utf-16be' : 'utf-8';
}

/** A text file's lines, whatever its encoding and line ends, without holding it all. */
export async function* readLines(path: string): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let rest = '';
  for await (const bytes of readBytes(path)) {
    decoder ??= new TextDecoder(encodingOf(bytes));
    const text = rest + decoder.decode(bytes, { stream: true });
    // A last CR may be half of a CRLF, so it waits for the next chunk.
    const held = text.endsWith('\r') ? '\r' : '';
    const lines = text.slice(0, text.length - held.length).split(LINE_END);
    rest = (lines.pop() ?? '') + held;
    if (rest.length > LONGEST_LINE)
      throw new LogError('it has a line of over a million characters');
    yield* lines;
  }
  if (rest !== '') yield rest.replace(/\r$/, '');
}
