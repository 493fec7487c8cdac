import type { I18n, Messages } from '@lingui/core';
import { messages as serverAr } from './catalogs/server.ar.po';
import { messages as serverEn } from './catalogs/server.en.po';
import { messages as sharedAr } from './catalogs/shared.ar.po';
import { messages as sharedEn } from './catalogs/shared.en.po';
import { createI18n } from './create-i18n';
import type { Language } from './language';

const MESSAGES: Record<Language, Messages> = {
  en: { ...sharedEn, ...serverEn },
  ar: { ...sharedAr, ...serverAr },
};

export function serverI18n(language: Language): I18n {
  return createI18n(language, MESSAGES[language]);
}
