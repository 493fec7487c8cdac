import type { DisplaySettings } from '../../../domain/api/displays';
import { MIN_BRIGHTNESS_PERCENT, SLIDE_SECONDS } from '../../../domain/codes/displays';
import { type NumberRule, readNumber } from '../../kit/fields/number-field';

export const SECONDS_RULE: NumberRule = { ...SLIDE_SECONDS, whole: true };
export const BRIGHTNESS_RULE: NumberRule = { min: MIN_BRIGHTNESS_PERCENT, max: 100, whole: true };

const USUAL_NIGHT = { start: '22:00', end: '05:00', brightness: 40 };

/** The settings as a form holds them: numbers as typed, and the night kept while it is off. */
export interface SettingsDraft extends Omit<DisplaySettings, 'seconds' | 'dimming'> {
  seconds: string;
  dims: boolean;
  start: string;
  end: string;
  brightness: string;
}

export function toDraft({ seconds, dimming, ...rest }: DisplaySettings): SettingsDraft {
  const { start, end, brightness } = dimming ?? USUAL_NIGHT;
  const dims = dimming !== null;
  return { ...rest, seconds: String(seconds), dims, start, end, brightness: String(brightness) };
}

export function isNightValid({ start, end }: SettingsDraft): boolean {
  return start !== '' && end !== '' && start !== end;
}

/** Null while any field is not valid. */
export function fromDraft(draft: SettingsDraft): DisplaySettings | null {
  const { dims, start, end, brightness: typedBrightness, ...rest } = draft;
  const seconds = readNumber(draft.seconds, SECONDS_RULE);
  const brightness = readNumber(typedBrightness, BRIGHTNESS_RULE);
  if (seconds === null || draft.slides.length === 0) return null;
  if (!dims) return { ...rest, seconds, dimming: null };
  if (brightness === null || !isNightValid(draft)) return null;
  return { ...rest, seconds, dimming: { start, end, brightness } };
}
