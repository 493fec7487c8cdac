/** Writes JSON of many numbers as bytes. Making a string of each fraction would take most of the time. */

const DECIMALS = 6;
const SCALE = 10 ** DECIMALS;
/** Under this, a number's whole part is a small integer. */
const MAX_PLAIN = 1e9;
const [MINUS, POINT, ZERO] = [0x2d, 0x2e, 0x30];

export const MAX_BYTES_A_NUMBER = 25;

/** Each of these writes at `at`, and gives where it ended. The caller has made room. */
export function putBytes(bytes: Buffer, at: number, text: Uint8Array): number {
  for (let place = 0; place < text.length; place += 1) bytes[at + place] = text[place] as number;
  return at + text.length;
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
