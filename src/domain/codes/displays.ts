import { toPlainDigits } from '../text/typed-number';

export const SLIDE_KINDS = ['houses', 'house', 'charts', 'alarms', 'health'] as const;

/** An office wall reads only the overview, which has no history and no health. */
export const WALL_SLIDE_KINDS: readonly SlideKind[] = ['houses', 'house', 'alarms'];

/** `auto` is the language of the screen's own browser. */
export const DISPLAY_LANGUAGES = ['auto', 'en', 'ar', 'alternate'] as const;

export const DISPLAY_THEMES = ['dark', 'light', 'auto'] as const;

export const TEXT_SIZES = ['normal', 'large', 'largest'] as const;

export const SLIDE_SECONDS = { min: 5, max: 600 } as const;

export const MIN_BRIGHTNESS_PERCENT = 20;

export type SlideKind = (typeof SLIDE_KINDS)[number];

/** Digits only, so that any phone can type it, in either language. */
export const PAIRING_CODE_DIGITS = 8;

/** A pairing code as a person types it, or null if it cannot be one. */
export function readPairingCode(typed: string): string | null {
  const digits = toPlainDigits(typed).replace(/[\s-]/g, '');
  return /^\d+$/.test(digits) && digits.length === PAIRING_CODE_DIGITS ? digits : null;
}

export function groupPairingCode(code: string): string {
  const half = PAIRING_CODE_DIGITS / 2;
  return `${code.slice(0, half)} ${code.slice(half)}`;
}
