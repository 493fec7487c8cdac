import { toPlainDigits } from './typed-number';

/** Text as a search compares it: without case, Arabic vowel marks, hamza on alef or spare spaces. */
export function foldText(text: string): string {
  return toPlainDigits(text)
    .toLowerCase()
    .replace(/[\u064b-\u0652]|\u0640/g, '')
    .replace(/[أإآ]/g, 'ا')
    .replace(/\s+/g, ' ');
}

/** Whether a search is part of a device's id or name, or is both as its cell shows them. */
export function namesDevice(search: string, id: string, name: string): boolean {
  const wanted = foldText(search);
  const texts = [id, name].map(foldText);
  return (
    texts.some((text) => text.includes(wanted)) ||
    [texts.join(' '), texts.join('')].includes(wanted)
  );
}
