export interface TypedNumberOptions {
  /** The quantity runs into thousands, as ppm does, so `1,500` and `1.500` are both 1500. */
  thousands?: boolean;
}

const ARABIC_ZERO = 0x660;
const PERSIAN_ZERO = 0x6f0;

const PLAIN = /^(\d+[.,٫]?\d*|[.,٫]\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^([1-9]\d{0,2}([.,٬' ])\d{3}(?:\2\d{3})*)(?:([.,٫])(\d+))?$/;
const ONE_MARK_BEFORE_THREE_DIGITS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const MAX_NUMBER = 64;

/** ASCII digits and minus signs, without the invisible marks that right-to-left text carries. */
export function toPlainDigits(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.trim();
  return text
    .normalize('NFKC')
    .replace(/[\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069]/g, '')
    .replace(/[٠-٩]/g, (digit) => String(digit.charCodeAt(0) - ARABIC_ZERO))
    .replace(/[۰-۹]/g, (digit) => String(digit.charCodeAt(0) - PERSIAN_ZERO))
    .replace(/[\u2010-\u2013\u2212]/g, '-')
    .trim();
}

function parseUnsigned(text: string, thousands: boolean): number {
  const isGroup = thousands && ONE_MARK_BEFORE_THREE_DIGITS.test(text);
  if (PLAIN.test(text) && !isGroup) return Number(text.replace(/[,٫]/, '.'));

  const [, whole, groupMark, decimalMark, fraction = '0'] = GROUPED.exec(text) ?? [];
  if (whole === undefined || groupMark === decimalMark) return Number.NaN;
  return Number(`${whole.replace(/\D/g, '')}.${fraction}`);
}

/** A number as a person types it, in any of our digits and with either decimal mark, or null. */
export function parseTypedNumber(text: string, options: TypedNumberOptions = {}): number | null {
  const plain = toPlainDigits(text).replace(/،/g, ',').replace(/’/g, "'");
  if (plain.length > MAX_NUMBER) return null;
  const size = parseUnsigned(plain.replace(/^[+-]/, ''), options.thousands ?? false);
  if (!Number.isFinite(size)) return null;
  return plain.startsWith('-') && size !== 0 ? -size : size;
}
