import type { I18n } from '@lingui/core';
import { languageOf } from '../../../i18n/create-i18n';
import { createFormats } from '../../../i18n/formats';

/** A plain date, which no time zone may move. */
export function dayText(i18n: I18n, day: string): string {
  return createFormats(languageOf(i18n), 'UTC').date(Date.parse(day));
}
