import type { ReactElement } from 'react';
import { createRoot } from 'react-dom/client';
import { SECOND_MS } from '../../domain/time/durations';

const RETRY_MS = 3 * SECOND_MS;

export type Render = (view: ReactElement) => void;

/** React empties the page on an error that nothing caught. This root then draws it again. */
export function createRecoveringRoot(container: HTMLElement): Render {
  let latest: ReactElement | null = null;
  let retry: ReturnType<typeof setTimeout> | undefined;
  const root = createRoot(container, {
    onUncaughtError(error) {
      console.error(error);
      clearTimeout(retry);
      retry = setTimeout(() => root.render(latest), RETRY_MS);
    },
  });
  return (view) => {
    latest = view;
    root.render(view);
  };
}
