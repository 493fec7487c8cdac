import type { FastifyReply } from 'fastify';
import { SECOND_MS } from '../../../domain/time/durations';

const MAX_WAIT_SECONDS = 30;

/** Runs a long poll's wait, whose signal aborts when the time is up or the caller has gone. */
export async function hold(
  reply: FastifyReply,
  seconds: number,
  wait: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const release = new AbortController();
  // With no reason given, each abort would make an error and its stack.
  const end = (): void => release.abort(null);
  const timer = setTimeout(end, Math.min(seconds, MAX_WAIT_SECONDS) * SECOND_MS);
  reply.raw.once('close', end);
  try {
    await wait(release.signal);
  } finally {
    clearTimeout(timer);
    end();
  }
}
