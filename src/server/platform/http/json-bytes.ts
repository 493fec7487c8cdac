/** Writes JSON of many numbers as bytes. Making a string of each fraction would take most of the time. */

const DECIMALS = 6;
const SCALE = 10 ** DECIMALS;
/** Under this, a number's whole part is a small integer. */
const MAX_PLAIN = 1e9;
const [MINUS, POINT, ZERO] = [0x2d, 0x2e, 0x30];

export const MAX_BYTES_A_NUMBER = 25;

/** A fixed text, to be copied four bytes at a time. */
export interface Phrase {
  length: number;
  words: Int32Array;
}

const WORD = Int32Array.BYTES_PER_ELEMENT;

/** Putting a phrase may write over so many bytes after its end. */
export const MAX_OVERRUN: number = WORD - 1;

export function toPhrase(text: string): Phrase {
  const length = Buffer.byteLength(text);
  const padded = Buffer.from(text + ' '.repeat(MAX_OVERRUN));
  const wordAt = (_: unknown, place: number) => padded.readInt32LE(place * WORD);
  return { length, words: Int32Array.from({ length: Math.ceil(length / WORD) }, wordAt) };
}

/** Each of these writes at `at`, and gives where it ended. The caller has made room. */
export function putPhrase(view: DataView, at: number, { length, words }: Phrase): number {
  for (let place = 0; place < words.length; place += 1) {
    view.setInt32(at + place * WORD, words[place] as number, true);
  }
  return at + length;
}

function putDigits(bytes: Buffer, at: number, number: number, count: number): number {
  let rest = number;
  for (let place = count - 1; place >= 0; place -= 1) {
    bytes[at + place] = ZERO + (rest % 10);
    rest = (rest / 10) | 0;
  }
  return at + count;
}

export function putNumber(bytes: Buffer, at: number, value: number): number {
  const size = Math.abs(value);
  const scaled = Math.round(size * SCALE);
  if (size >= MAX_PLAIN || scaled / SCALE !== size)
    return at + bytes.write(JSON.stringify(value), at);
  let end = at;
  if (value < 0) bytes[end++] = MINUS;
  const whole = size | 0;
  let digits = 1;
  for (let next = 10; next <= whole; next *= 10) digits += 1;
  end = putDigits(bytes, end, whole, digits);
  if (whole === size) return end;
  bytes[end++] = POINT;
  end = putDigits(bytes, end, (scaled - whole * SCALE) | 0, DECIMALS);
  while (bytes[end - 1] === ZERO) end -= 1;
  return end;
}
