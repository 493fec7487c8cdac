import { type Language, matchLanguage } from '../i18n/language';
import { THEME_CHOICES, type ThemeChoice } from '../ui/theme';

/** The app has keys of its own, so signing in or out there never touches a display. */
const STORAGE_KEY = 'farm-climate.kiosk';

export interface DisplaySettings {
  token: string | null;
  /** Null follows the browser. */
  language: Language | null;
  theme: ThemeChoice;
}

const UNSET: DisplaySettings = { token: null, language: null, theme: 'dark' };

/** `current`, changed by whatever is usable in text such as `token=T&lang=ar&theme=light`. */
export function withFragment(current: DisplaySettings, fragment: string): DisplaySettings {
  const given = new URLSearchParams(fragment.replace(/^#/, ''));
  return {
    token: given.get('token')?.trim() || current.token,
    language: matchLanguage(given.get('lang')) ?? current.language,
    theme: THEME_CHOICES.find((name) => name === given.get('theme')) ?? current.theme,
  };
}

function toFragment({ token, language, theme }: DisplaySettings): string {
  return new URLSearchParams({ token: token ?? '', lang: language ?? '', theme }).toString();
}

/** Some players forbid storage, and throw at the first mention of it. */
export function storedSettings(): DisplaySettings {
  try {
    return withFragment(UNSET, localStorage.getItem(STORAGE_KEY) ?? '');
  } catch {
    return UNSET;
  }
}

/** Moves the address's fragment into storage, so that a passer-by cannot read the token. */
export function takeFragment(current: DisplaySettings): DisplaySettings {
  if (!location.hash) return current;
  const settings = withFragment(current, location.hash);
  try {
    localStorage.setItem(STORAGE_KEY, toFragment(settings));
  } catch {
    // The address is now the only thing that can bring the token through a reload.
    return settings;
  }
  history.replaceState(null, '', location.pathname + location.search);
  return settings;
}
