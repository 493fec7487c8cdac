import { useEffect, useState } from 'react';

export interface Pages<T> {
  pages: T[][];
  index: number;
  shown: T[];
}

/** Splits a list into pages and turns them, starting on the first. New data does not delay a turn. */
export function usePages<T>(items: readonly T[], perPage: number, pageMs: number): Pages<T> {
  const count = Math.ceil(items.length / perPage);
  const [turnedTo, setTurnedTo] = useState(0);
  useEffect(() => {
    if (count < 2) return;
    const timer = setInterval(() => setTurnedTo((page) => (page + 1) % count), pageMs);
    return () => clearInterval(timer);
  }, [count, pageMs]);

  const pages = Array.from({ length: count }, (_, page) =>
    items.slice(page * perPage, (page + 1) * perPage),
  );
  const index = turnedTo < count ? turnedTo : 0;
  return { pages, index, shown: pages[index] ?? [] };
}
