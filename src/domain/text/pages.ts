/** An empty list has one page too. */
export function pageCount(items: number, perPage: number): number {
  return Math.max(1, Math.ceil(items / perPage));
}

/** Pages count from 0, and after the last comes the first again. */
export function pageOf<Item>(items: readonly Item[], perPage: number, page: number): Item[] {
  const start = (page % pageCount(items.length, perPage)) * perPage;
  return items.slice(start, start + perPage);
}
