import { useSyncExternalStore } from 'react';

export const THEME_CHOICES = ['light', 'dark', 'auto'] as const;

export type ThemeChoice = (typeof THEME_CHOICES)[number];

export type Theme = Exclude<ThemeChoice, 'auto'>;

const PREFERS_DARK = '(prefers-color-scheme: dark)';

function watchSystemTheme(onChange: () => void): () => void {
  const query = matchMedia(PREFERS_DARK);
  query.addEventListener('change', onChange);
  return () => query.removeEventListener('change', onChange);
}

function systemTheme(): Theme {
  return matchMedia(PREFERS_DARK).matches ? 'dark' : 'light';
}

export function useResolvedTheme(choice: ThemeChoice): Theme {
  const system = useSyncExternalStore(watchSystemTheme, systemTheme);
  return choice === 'auto' ? system : choice;
}
