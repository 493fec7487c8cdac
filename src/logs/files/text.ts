import { createDecoder } from '../../domain/text-encoding';
import { LIMITS, type LogFile, readPieces } from './log-file';
import { LogError } from './problems';

/** Small enough that a page stays lively between two pieces. */
const PIECE_BYTES = 128 * 1024;
const LINE_END = /\r{0,2}\n|\r/;
/** A logger that loses power leaves NULs on its card, and DOS ends a file with Ctrl+Z. */
const PADDING = ['\0', '\x1a'];

/** A text file's lines, some at a time, whatever its encoding and line ends. */
export async function* readLines(file: LogFile): AsyncGenerator<string[]> {
  const decode = createDecoder();
  let rest = '';
  for await (const bytes of readPieces(file, PIECE_BYTES)) {
    const text = rest + PADDING.reduce((all, pad) => all.replaceAll(pad, ''), decode(bytes));
    // A last CR may be half of a CRLF, so it waits for the next piece.
    const held = /\r*$/.exec(text.slice(-2))?.[0] ?? '';
    const lines = text.slice(0, text.length - held.length).split(LINE_END);
    if (lines.some((line) => line.length > LIMITS.line)) throw new LogError('line_too_long');
    rest = (lines.pop() ?? '') + held;
    if (lines.length > 0) yield lines;
  }
  if (rest !== '') yield [rest];
}
