const SNIFFED_BYTES = 512;
/** How a zip (xlsx, ods), an old Excel file and a gzip begin. */
const PACKED_FILES = ['PK\x03\x04', '\xd0\xcf\x11\xe0', '\x1f\x8b'];
/** Arabic words, and the ص or م after a time. Western text has its accents one at a time. */
const WINDOWS_ARABIC = /[\xc1-\xed]{4}|:\d\d [\xd5\xe3]/;

function utf16Of(start: Uint8Array): string | undefined {
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le';
  if (start[0] === 0xfe && start[1] === 0xff) return 'utf-16be';
  // With no byte-order mark, UTF-16 shows in the zero half of every Latin letter and digit.
  const sample = start.subarray(0, SNIFFED_BYTES);
  const zerosAt = (parity: number): number =>
    sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const lead = zerosAt(1) - zerosAt(0);
  if (Math.abs(lead) <= sample.length / 4) return undefined;
  return lead > 0 ? 'utf-16le' : 'utf-16be';
}

/** Undefined while the bytes are plain ASCII, which reads the same in all of these. */
function eightBitOf(bytes: Uint8Array): string | undefined {
  if (bytes.every((byte) => byte < 0x80)) return undefined;
  const asUtf8 = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes, { stream: true });
  const count = (pattern: RegExp): number => asUtf8.match(pattern)?.length ?? 0;
  // A few damaged bytes do not make a file of another encoding.
  if (count(/\ufffd/g) <= count(/[\x80-\ufffc]/g)) return 'utf-8';
  const isArabic = WINDOWS_ARABIC.test(new TextDecoder('windows-1252').decode(bytes));
  return isArabic ? 'windows-1256' : 'windows-1252';
}

/** A label for `TextDecoder`, for a whole file. Null for a workbook or an archive. */
export function encodingOf(bytes: Uint8Array): string | null {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (PACKED_FILES.some((mark) => start.startsWith(mark))) return null;
  return utf16Of(bytes) ?? eightBitOf(bytes) ?? 'utf-8';
}

/** Decodes a file's pieces in turn, in whichever encoding they prove to have. */
export function createDecoder(): (bytes: Uint8Array) => string {
  const ascii = new TextDecoder();
  let decoder: TextDecoder | undefined;
  let isFirst = true;
  return (bytes) => {
    if (!decoder) {
      const encoding = (isFirst ? utf16Of(bytes) : undefined) ?? eightBitOf(bytes);
      if (encoding) decoder = new TextDecoder(encoding);
      isFirst = false;
    }
    return (decoder ?? ascii).decode(bytes, { stream: true });
  };
}
