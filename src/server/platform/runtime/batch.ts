import { setImmediate } from 'node:timers/promises';

/** Calls that come in one turn of the event loop share one run of `work`, and its result. */
export function batched<Item, Result>(
  work: (items: Item[]) => Promise<Result>,
): (item: Item) => Promise<Result> {
  const waiting: Item[] = [];
  let next: Promise<Result> | undefined;
  return (item) => {
    waiting.push(item);
    next ??= setImmediate().then(() => {
      next = undefined;
      return work(waiting.splice(0));
    });
    return next;
  };
}
