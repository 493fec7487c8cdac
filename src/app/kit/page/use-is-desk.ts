import { useSyncExternalStore } from 'react';

/** The width at which the style sheets give up the tab bar for the desk's layout. */
const DESK = '(min-width: 64em)';

function watchWidth(onChange: () => void): () => void {
  const query = matchMedia(DESK);
  query.addEventListener('change', onChange);
  return () => query.removeEventListener('change', onChange);
}

export function useIsDesk(): boolean {
  return useSyncExternalStore(watchWidth, () => matchMedia(DESK).matches);
}
