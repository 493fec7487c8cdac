import type { I18n } from '@lingui/core';
import { type ReadonlySignal, signal } from '@preact/signals-react';
import { createI18n, type LoadMessages } from '../../i18n/create-i18n';
import { DEFAULT_LANGUAGE, type Language, matchLanguage } from '../../i18n/language';
import { THEME_CHOICES, type Theme, type ThemeChoice } from '../../ui/theme';
import type { AppStorage } from './browser-storage';

export interface Preferences {
  /** `auto` until the user chooses. */
  theme: ReadonlySignal<ThemeChoice>;
  i18n: ReadonlySignal<I18n>;
  setTheme(theme: Theme): void;
  /** Rejects, and changes nothing, when the language's words cannot be fetched. */
  setLanguage(language: Language): Promise<void>;
}

/** Until the user chooses a language, it is the first of the browser's that we have. */
export async function loadPreferences(
  storage: AppStorage,
  loadMessages: LoadMessages,
  browserLanguages: readonly string[],
): Promise<Preferences> {
  const load = async (language: Language): Promise<I18n> =>
    createI18n(language, await loadMessages(language));

  const storedTheme = THEME_CHOICES.find((choice) => choice === storage.read('theme'));
  const wanted = [storage.read('preferred-language'), ...browserLanguages];
  const language = wanted.map(matchLanguage).find(Boolean) ?? DEFAULT_LANGUAGE;
  const theme = signal(storedTheme ?? 'auto');
  const i18n = signal(await load(language).catch(() => load(DEFAULT_LANGUAGE)));

  return {
    theme,
    i18n,
    setTheme(chosen) {
      theme.value = chosen;
      storage.write('theme', chosen);
    },
    async setLanguage(language) {
      i18n.value = await load(language);
      storage.write('preferred-language', language);
    },
  };
}
