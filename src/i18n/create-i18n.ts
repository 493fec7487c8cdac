import { type I18n, type Messages, setupI18n } from '@lingui/core';
import { DEFAULT_LANGUAGE, type Language, LOCALES, matchLanguage } from './language';

export type LoadMessages = (language: Language) => Promise<Messages>;

/** An instance speaks one language for life, so two can share a page or a server. */
export function createI18n(language: Language, messages: Messages): I18n {
  return setupI18n({
    locale: language,
    locales: [LOCALES[language]],
    messages: { [language]: messages },
  });
}

export function languageOf(i18n: I18n): Language {
  return matchLanguage(i18n.locale) ?? DEFAULT_LANGUAGE;
}
