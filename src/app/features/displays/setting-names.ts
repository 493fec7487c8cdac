import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { DisplaySettings } from '../../../domain/api/displays';
import type { SlideKind } from '../../../domain/codes/displays';

type Names<Key extends string> = Record<Key, MessageDescriptor>;

export const SLIDE_NAMES: Names<SlideKind> = {
  houses: msg`Overview`,
  house: msg`Each house`,
  charts: msg`24-hour charts`,
  alarms: msg`Open alarms`,
  health: msg`Sensor Health`,
};

export const LANGUAGE_CHOICES: Names<'auto' | 'alternate'> = {
  auto: msg`Same as the TV`,
  alternate: msg`English and Arabic in turn`,
};

export const THEME_NAMES: Names<DisplaySettings['theme']> = {
  dark: msg`Dark`,
  light: msg`Light`,
  auto: msg`Same as the TV`,
};

export const TEXT_SIZE_NAMES: Names<DisplaySettings['text_size']> = {
  normal: msg`Standard`,
  large: msg`Large`,
  largest: msg`Largest`,
};

const WALL_SLIDE_NAMES = {
  ...SLIDE_NAMES,
  houses: msg`All farms`,
  house: msg`Each house in trouble`,
};

export function slideName(i18n: I18n, kind: SlideKind, isWall: boolean): string {
  return i18n._((isWall ? WALL_SLIDE_NAMES : SLIDE_NAMES)[kind]);
}
