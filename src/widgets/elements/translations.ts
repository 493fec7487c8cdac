import type { I18n } from '@lingui/core';
import { useEffect, useState } from 'react';
import { createI18n } from '../../i18n/create-i18n';
import type { Language } from '../../i18n/language';
import { loadWidgetMessages } from '../../i18n/widget-messages';

export type Translations = (language: Language) => Promise<I18n>;

/** One instance a language, however many widgets speak it. */
export function createTranslations(): Translations {
  const loaded: Partial<Record<Language, I18n>> = {};
  return async (language) => {
    const messages = await loadWidgetMessages(language);
    loaded[language] ??= createI18n(language, messages);
    return loaded[language];
  };
}

/** Keeps the old language until the new one has arrived, and for good if it never does. */
export function useTranslation(
  translations: Translations,
  language: Language,
): I18n | 'loading' | 'failed' {
  const [i18n, setI18n] = useState<I18n | 'loading' | 'failed'>('loading');
  useEffect(() => {
    let isWanted = true;
    translations(language).then(
      (next) => isWanted && setI18n(next),
      () => setI18n((old) => (old === 'loading' ? 'failed' : old)),
    );
    return () => {
      isWanted = false;
    };
  }, [translations, language]);
  return i18n;
}
