/** Tells long polls that a farm's version has moved. */
export interface FarmVersions {
  /** The same version may be told twice, or late: it wakes only those who have an older one. */
  announce(farmId: string, version: number): void;
  /** Settles when the farm passes version `since`, when `signal` aborts, or at a release. */
  next(farmId: string, since: number, signal: AbortSignal): Promise<void>;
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

export function createFarmVersions(): FarmVersions {
  const waiting = new Map<string, Set<Waiter>>();
  let isClosed = false;

  function announce(farmId: string, version: number): void {
    for (const { since, wake } of waiting.get(farmId) ?? []) if (since < version) wake();
  }

  function next(farmId: string, since: number, signal: AbortSignal): Promise<void> {
    if (isClosed || signal.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const waiters = waiting.get(farmId) ?? new Set();
      const waiter = { since, wake };
      function wake(): void {
        signal.removeEventListener('abort', wake);
        waiters.delete(waiter);
        if (waiters.size === 0) waiting.delete(farmId);
        resolve();
      }
      signal.addEventListener('abort', wake);
      waiting.set(farmId, waiters.add(waiter));
    });
  }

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
