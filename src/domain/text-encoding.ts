const SNIFFED_BYTES = 512;
/** How a zip (xlsx, ods), an old Excel file and a gzip begin, in hexadecimal. */
const PACKED_FILE = /^(504b0304|d0cf11e0|1f8b)/;

/** A label for `TextDecoder`, from a file's first bytes. Null for a workbook or an archive. */
export function encodingOf(start: Uint8Array): string | null {
  const hex = (byte: number): string => byte.toString(16).padStart(2, '0');
  const signature = Array.from(start.subarray(0, 4), hex).join('');
  if (PACKED_FILE.test(signature)) return null;
  if (signature.startsWith('fffe')) return 'utf-16le';
  if (signature.startsWith('feff')) return 'utf-16be';
  // With no byte-order mark, UTF-16 shows in the zero half of every Latin letter and digit.
  const sample = start.subarray(0, SNIFFED_BYTES);
  const zerosAt = (parity: number): number =>
    sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  if (zerosAt(1) > sample.length / 4) return 'utf-16le';
  return zerosAt(0) > sample.length / 4 ? 'utf-16be' : 'utf-8';
}
