import { once } from 'node:events';

/** A command's result, on standard output. */
export function say(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** A remark about the work, on standard error, so that it stays out of a piped result. */
export function report(line: string): void {
  process.stderr.write(`${line}\n`);
}

export function failureLine(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return `farm-climate: ${message.trim().replace(/\s*\n\s*/g, ' ')}\n`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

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
