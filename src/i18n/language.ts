export const LANGUAGES = ['en', 'ar'] as const;

export type Language = (typeof LANGUAGES)[number];

export type Direction = 'ltr' | 'rtl';

export const DEFAULT_LANGUAGE: Language = 'en';

/** Each language in its own words, so that its speakers can find it on any page. */
export const LANGUAGE_NAMES: Record<Language, string> = { en: 'English', ar: 'العربية' };

/** Digits and calendar are pinned: left alone, they vary with the region and the browser. */
export const LOCALES: Record<Language, string> = {
  en: 'en-GB',
  ar: 'ar-u-ca-gregory-nu-latn',
};

export function directionOf(language: Language): Direction {
  return language === 'ar' ? 'rtl' : 'ltr';
}

/** The language of a tag such as `ar-EG`, or null when it is not one of ours. */
export function matchLanguage(tag: string | null | undefined): Language | null {
  const primary = tag?.trim().toLowerCase().split(/[-_]/)[0];
  return LANGUAGES.find((language) => language === primary) ?? null;
}

/** The languages that a display takes in turn. `browser` decides where its setting does not. */
export function screenLanguages(
  setting: string,
  browser: string | null | undefined,
): readonly [Language, ...Language[]] {
  if (setting === 'alternate') return LANGUAGES;
  return [matchLanguage(setting) ?? matchLanguage(browser) ?? DEFAULT_LANGUAGE];
}
