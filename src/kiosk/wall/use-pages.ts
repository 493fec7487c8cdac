import { useEffect, useState } from 'react';
import { pageCount, pageOf } from '../../domain/text/pages';

/** One page of a list after another, starting on the first. New data does not delay a turn. */
export function usePages<Item>(items: readonly Item[], perPage: number, pageMs: number): Item[] {
  const hasPages = pageCount(items.length, perPage) > 1;
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    if (!hasPages) return;
    const timer = setInterval(() => setTurn((before) => before + 1), pageMs);
    return () => clearInterval(timer);
  }, [hasPages, pageMs]);
  return pageOf(items, perPage, turn);
}
