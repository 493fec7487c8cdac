import { once } from 'node:events';

/** A terminal and the npm above us may each pass on the same Ctrl+C. */
const SAME_REQUEST_WITHIN_MS = 1000;

/** Aborts on SIGINT or SIGTERM. Asked again later, the process ends without waiting. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  let askedAt: number | undefined;
  const stop = (): void => {
    askedAt ??= Date.now();
    if (Date.now() - askedAt > SAME_REQUEST_WITHIN_MS) process.exit(1);
    controller.abort();
  };
  process.on('SIGINT', stop);
  process.on('SIGTERM', stop);
  return controller.signal;
}

export async function untilStopped(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
}
