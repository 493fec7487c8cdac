export interface PageVisibility {
  isHidden(): boolean;
  /** Returns the way to stop listening. */
  listen(onChange: () => void): () => void;
}

/** Where there is no page, as on a server, it counts as visible. */
export function pageVisibility(): PageVisibility {
  const page = typeof document === 'undefined' ? undefined : document;
  return {
    isHidden: () => page?.visibilityState === 'hidden',
    listen(onChange) {
      page?.addEventListener('visibilitychange', onChange);
      return () => page?.removeEventListener('visibilitychange', onChange);
    },
  };
}
