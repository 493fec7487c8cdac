/** Tells long polls that a farm's version has moved. */
export interface FarmVersions {
  /** The same version may be told twice, or late: it wakes only those who have an older one. */
  announce(farmId: string, version: number): void;
  /** Settles when any of the farms passes its version, when `signal` aborts, or at a release. */
  next(farms: readonly { id: string; version: number }[], signal: AbortSignal): Promise<void>;
  awaitedFarms(): string[];
  countWaiting(): number;
  releaseAll(): void;
  /** Releases all, and holds nobody from now on. */
  close(): void;
}

interface Waiter {
  since: number;
  wake(): void;
}

/** A farm's thousands of screens are answered between the readings, and do not keep them waiting. */
const WOKEN_A_TURN = 200;

function wakeInTurns(waiters: Waiter[]): void {
  for (const { wake } of waiters.splice(0, WOKEN_A_TURN)) wake();
  if (waiters.length > 0) setImmediate(wakeInTurns, waiters);
}

export function createFarmVersions(): FarmVersions {
  const waiting = new Map<string, Set<Waiter>>();
  let isClosed = false;

  function announce(farmId: string, version: number): void {
    wakeInTurns([...(waiting.get(farmId) ?? [])].filter(({ since }) => since < version));
  }

  const next: FarmVersions['next'] = (farms, signal) => {
    if (isClosed || signal.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const own = farms.map(({ id, version }) => ({ id, since: version, wake }));
      function wake(): void {
        signal.removeEventListener('abort', wake);
        for (const waiter of own) {
          const waiters = waiting.get(waiter.id);
          if (waiters?.delete(waiter) && waiters.size === 0) waiting.delete(waiter.id);
        }
        resolve();
      }
      signal.addEventListener('abort', wake);
      for (const waiter of own) {
        waiting.set(waiter.id, (waiting.get(waiter.id) ?? new Set()).add(waiter));
      }
    });
  };

  function releaseAll(): void {
    for (const waiters of waiting.values()) for (const { wake } of waiters) wake();
  }

  return {
    announce,
    next,
    releaseAll,
    awaitedFarms: () => [...waiting.keys()],
    countWaiting: () => [...waiting.values()].reduce((count, { size }) => count + size, 0),
    close() {
      isClosed = true;
      releaseAll();
    },
  };
}
