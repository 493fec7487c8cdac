import { Inflate } from 'fflate';
import { LIMITS, type LogFile, MEGABYTE, readPieces } from './log-file';
import { LogError } from './problems';

interface ZipEntry {
  headerAt: number;
  isDeflated: boolean;
  packedBytes: number;
  bytes: number;
}

const END_MARK = 0x06054b50;
const END_BYTES = 22;
const MAX_COMMENT_BYTES = 0xffff;
const ENTRY_BYTES = 46;
const LOCAL_HEADER_BYTES = 30;
const IN_ZIP64_FIELD = 0xffffffff;
const MAX_DIRECTORY_BYTES = MEGABYTE;
/** Deflate can grow a thousandfold, so a piece never unpacks to more than about 16 MB. */
const PIECE_BYTES = 16 * 1024;
/** A sheet of readings packs some 5 to 30 times. Only filler packs this well. */
const MAX_RATIO = 200;

async function readView(file: LogFile, start: number, length: number): Promise<DataView> {
  const bytes = await file.read(start, Math.min(start + length, file.size));
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Writers that stream put their sizes in a Zip64 field, however small the file. */
function widen(view: DataView, extrasAt: number, numbers: number[]): number[] {
  if (!numbers.includes(IN_ZIP64_FIELD)) return numbers;
  let at = extrasAt;
  while (view.getUint16(at, true) !== 1) at += 4 + view.getUint16(at + 2, true);
  at -= 4;
  return numbers.map((number) => {
    if (number !== IN_ZIP64_FIELD) return number;
    at += 8;
    return Number(view.getBigUint64(at, true));
  });
}

/** A zip's files by name, from the directory at its end. Throws a RangeError if it is cut short. */
export async function listZip(file: LogFile): Promise<Map<string, ZipEntry>> {
  const tailBytes = END_BYTES + MAX_COMMENT_BYTES;
  const tail = await readView(file, Math.max(0, file.size - tailBytes), tailBytes);
  let end = tail.byteLength - END_BYTES;
  while (tail.getUint32(end, true) !== END_MARK) end -= 1;
  const directoryBytes = tail.getUint32(end + 12, true);
  if (directoryBytes > MAX_DIRECTORY_BYTES) throw new LogError('archive');
  const view = await readView(file, tail.getUint32(end + 16, true), directoryBytes);

  const entries = new Map<string, ZipEntry>();
  let total = 0;
  for (let at = 0; at < view.byteLength; ) {
    const [nameBytes = 0, extraBytes = 0, commentBytes = 0] = [28, 30, 32].map((field) =>
      view.getUint16(at + field, true),
    );
    const name = new Uint8Array(view.buffer, view.byteOffset + at + ENTRY_BYTES, nameBytes);
    const numbers = [24, 20, 42].map((field) => view.getUint32(at + field, true));
    const extrasAt = at + ENTRY_BYTES + nameBytes;
    const [bytes = 0, packedBytes = 0, headerAt = 0] = widen(view, extrasAt, numbers);
    const isDeflated = view.getUint16(at + 10, true) !== 0;
    entries.set(new TextDecoder().decode(name), { headerAt, isDeflated, packedBytes, bytes });
    total += bytes;
    at = extrasAt + extraBytes + commentBytes;
  }
  const allowed = Math.max(file.size * MAX_RATIO, 10 * MEGABYTE);
  if (total > Math.min(allowed, LIMITS.unpackedBytes)) throw new LogError('unpacks_too_large');
  return entries;
}

/** One file of a zip, piece by piece, and never more of it than the directory promised. */
export async function* unpack(file: LogFile, entry: ZipEntry): AsyncGenerator<Uint8Array> {
  const header = await readView(file, entry.headerAt, LOCAL_HEADER_BYTES);
  const start =
    entry.headerAt + LOCAL_HEADER_BYTES + header.getUint16(26, true) + header.getUint16(28, true);
  const ready: Uint8Array[] = [];
  const inflate = new Inflate((bytes) => ready.push(bytes));
  let total = 0;
  for await (const piece of readPieces(file, PIECE_BYTES, start, start + entry.packedBytes)) {
    if (entry.isDeflated) inflate.push(piece);
    else ready.push(piece);
    for (const bytes of ready.splice(0)) {
      total += bytes.length;
      if (total > entry.bytes) throw new LogError('unpacks_too_large');
      yield bytes;
    }
  }
  if (total < entry.bytes) throw new LogError('damaged_workbook');
}
