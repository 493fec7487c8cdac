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

export interface Catalog {
  messages: Messages;
}

/** Fetches those of the files that are in one language, and joins them. */
export function loadCatalogs(files: Record<string, () => Promise<Catalog>>): LoadMessages {
  return async (language) => {
    const wanted = Object.entries(files).filter(([path]) => path.endsWith(`.${language}.po`));
    const catalogs = await Promise.all(wanted.map(([, load]) => load()));
    return Object.assign({}, ...catalogs.map((catalog) => catalog.messages));
  };
}
