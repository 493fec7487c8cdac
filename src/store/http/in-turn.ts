type InTurn = <T>(work: () => Promise<T>) => Promise<T>;

/** Starts each piece of work when the one before has ended, well or not. */
export function createTurns(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => null);
    return result;
  };
}
