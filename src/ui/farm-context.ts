import type { ReadonlySignal } from '@preact/signals-react';
import { type Context, createContext, useContext } from 'react';
import type { Formats } from '../i18n/formats';
import type { Language } from '../i18n/language';
import type { FarmStore } from '../store/farm-store';
import type { Theme } from './theme';

interface FarmContextValue {
  store: FarmStore | null;
  language: Language;
  theme: Theme;
  formats: ReadonlySignal<Formats>;
}

export const FarmContext: Context<FarmContextValue | null> = createContext<FarmContextValue | null>(
  null,
);

function useFarmContext(): FarmContextValue {
  const context = useContext(FarmContext);
  if (!context) throw new Error('This component must be inside a FarmRoot.');
  return context;
}

export function useFarmStore(): FarmStore {
  const { store } = useFarmContext();
  if (!store) throw new Error('This component needs a FarmRoot that has a store.');
  return store;
}

/** Dates and times in the farm's zone. */
export function useFormats(): Formats {
  return useFarmContext().formats.value;
}

export function useTheme(): Theme {
  return useFarmContext().theme;
}

export function useLanguage(): Language {
  return useFarmContext().language;
}
