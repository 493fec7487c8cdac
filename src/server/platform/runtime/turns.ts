type InTurn = <Result>(key: string, work: () => Promise<Result>) => Promise<Result>;

/** Runs the work of one key one after another, also after one that has failed. */
export function createTurns(): InTurn {
  const inHand = new Map<string, Promise<unknown>>();
  return (key, work) => {
    const working = (inHand.get(key) ?? Promise.resolve()).then(work, work);
    inHand.set(key, working);
    return working.finally(() => inHand.get(key) === working && inHand.delete(key));
  };
}
