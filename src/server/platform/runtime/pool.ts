interface Lender<Item> {
  borrow(): Promise<Item>;
  giveBack(item: Item): void;
}

/** Lends connections in the order of asking. Kysely's own lock wakes every waiter at each turn. */
export function createLender<Item>(items: readonly Item[]): Lender<Item> {
  const idle = [...items];
  const waiting: ((item: Item) => void)[] = [];
  return {
    borrow: async () => idle.pop() ?? new Promise((resolve) => waiting.push(resolve)),
    giveBack(item) {
      const next = waiting.shift();
      if (next) next(item);
      else idle.push(item);
    },
  };
}
