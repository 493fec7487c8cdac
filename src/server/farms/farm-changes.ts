/** Tells held requests that a farm's version has moved. */
export interface FarmChanges {
  announce(farmId: string): void;
  /** Settles at the farm's next change, when `signal` aborts, or when the server closes. */
  next(farmId: string, signal: AbortSignal): Promise<void>;
  close(): void;
}

export function createFarmChanges(): FarmChanges {
  const waiting = new Map<string, Set<() => void>>();
  let isClosed = false;

  function announce(farmId: string): void {
    for (const wake of [...(waiting.get(farmId) ?? [])]) wake();
  }

  function next(farmId: string, signal: AbortSignal): Promise<void> {
    if (isClosed || signal.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const waiters = waiting.get(farmId) ?? new Set();
      const wake = (): void => {
        signal.removeEventListener('abort', wake);
        waiters.delete(wake);
        if (waiters.size === 0) waiting.delete(farmId);
        resolve();
      };
      signal.addEventListener('abort', wake);
      waiting.set(farmId, waiters.add(wake));
    });
  }

  function close(): void {
    isClosed = true;
    for (const farmId of [...waiting.keys()]) announce(farmId);
  }

  return { announce, next, close };
}
