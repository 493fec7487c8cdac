import type { I18n } from '@lingui/core';
import { languageOf } from './create-i18n';
import { directionOf } from './language';

const LEFT_TO_RIGHT_ISOLATE = '\u2066';
const FIRST_STRONG_ISOLATE = '\u2068';
const END_ISOLATE = '\u2069';

function isolate(i18n: I18n, opening: string, text: string): string {
  return directionOf(languageOf(i18n)) === 'rtl' ? `${opening}${text}${END_ISOLATE}` : text;
}

/** Keeps `-5 °C` from reading `C° 5-` in an Arabic sentence. English is left as it is. */
export function isolateNumber(i18n: I18n, text: string): string {
  return isolate(i18n, LEFT_TO_RIGHT_ISOLATE, text);
}

/** Keeps a name that a person gave, in either script, from reordering the sentence around it. */
export function isolateName(i18n: I18n, name: string): string {
  return isolate(i18n, FIRST_STRONG_ISOLATE, name);
}
