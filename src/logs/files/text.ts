import { LIMITS, type LogFile, readPieces } from './log-file';
import { LogError } from './problems';

/** Small enough that a page stays lively between two pieces. */
const PIECE_BYTES = 128 * 1024;
export const LINE_END: RegExp = /\r{0,2}\n|\r/;
/** A logger that loses power leaves NULs on its card, and DOS ends a file with Ctrl+Z. */
const PADDING = ['\0', '\x1a'];
/** What wide characters look like when they are read as narrow ones. */
const MISREAD = /(?:[^\0]\0){6}/;

const isBeyondAscii = (byte: number): boolean => byte > 126 || (byte > 0 && byte < 9);

async function decoderFor(bytes: Uint8Array): Promise<TextDecoder> {
  const { detect } = await import('chardet');
  // It is sure of UTF-8 only from four letters on, and a log's only one may be its ℉.
  const uncut = bytes.subarray(0, bytes.findLastIndex((byte) => byte < 128) + 1);
  const sample = Uint8Array.from([...uncut, ...uncut, ...uncut, ...bytes]);
  try {
    return new TextDecoder(detect(sample) ?? '');
  } catch {
    throw new LogError('unknown_encoding');
  }
}

/** A text file's lines, some at a time, whatever its encoding and line ends. */
export async function* readLines(file: LogFile): AsyncGenerator<string[]> {
  let decoder: TextDecoder | undefined;
  let rest = '';
  for await (const bytes of readPieces(file, PIECE_BYTES)) {
    // ASCII says nothing of the rest, and the first Arabic name may stand far down.
    if (!decoder && bytes.some(isBeyondAscii)) decoder = await decoderFor(bytes);
    const piece = (decoder ?? new TextDecoder()).decode(bytes, { stream: true });
    if (decoder && MISREAD.test(piece)) throw new LogError('unknown_encoding');
    const text = rest + PADDING.reduce((all, pad) => all.replaceAll(pad, ''), piece);
    // A last CR may be half of a CRLF, so it waits for the next piece.
    const held = /\r*$/.exec(text.slice(-2))?.[0] ?? '';
    const lines = text.slice(0, text.length - held.length).split(LINE_END);
    if (lines.some((line) => line.length > LIMITS.line)) throw new LogError('line_too_long');
    rest = (lines.pop() ?? '') + held;
    if (lines.length > 0) yield lines;
  }
  if (rest !== '') yield [rest];
}
