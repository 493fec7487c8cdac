import { toPlainDigits } from './typed-number';

/**
 * A name as lower-case words with one space between, and no accents, vowel marks or Arabic
 * article, so that `AMÔNIA`, `relativeHumidity` and `الأمونيا` can be looked up in a plain list.
 */
export function plainWords(name: string): string {
  return toPlainDigits(name.replace(/[º˚]/g, '°'))
    .replace(/([a-z]{2})([A-Z])/g, '$1 $2')
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\p{M}ـ]/gu, '')
    .replace(/[°%]/g, ' $& ')
    .replace(/[^\p{L}\p{N}°%]+/gu, ' ')
    .replace(/ة/g, 'ه')
    .replace(/ى/g, 'ي')
    .replace(/(^| )ال(?=\S\S)/g, '$1')
    .trim();
}

/** Finds one of these patterns, parted by `|` or line ends, as whole words of `plainWords`. */
export function anyWord(patterns: string): RegExp {
  return new RegExp(`(?:^| )(?:${patterns.trim().replace(/\s*\n\s*/g, '|')})(?= |$)`);
}
