import { type Context, createContext, useContext } from 'react';
import type { Preferences } from './preferences';
import type { Session } from './session';
import type { Toasts } from './toasts';

export interface AppServices {
  session: Session;
  preferences: Preferences;
  toasts: Toasts;
}

export const AppContext: Context<AppServices | null> = createContext<AppServices | null>(null);

export function useApp(): AppServices {
  const services = useContext(AppContext);
  if (!services) throw new Error('This component must be inside the App.');
  return services;
}
