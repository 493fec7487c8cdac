import type { ReactNode } from 'react';
import { useApp } from '../app-context';

/** False on a basic server, which offers only the original calls. */
export function useFullServer(): boolean {
  return !useApp().session.current.value?.isBasic.value;
}

/** Hides what a basic server cannot do. */
export function FullServerOnly({ children }: { children: ReactNode }): ReactNode {
  return useFullServer() ? children : null;
}
