import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import type { Caller } from './api';

export const STILL_HELD = 'still held';

/** Asks to be held for longer than a test may run, so that only a change can answer it. */
export async function hold(caller: Caller, path = '/dashboard/summary') {
  const { version } = await caller.get(path);
  const answer = caller.call('GET', `${path}?wait=30&since=${version}`);
  const peek = () => Promise.race([answer, sleep(40, STILL_HELD)]);
  expect(await peek()).toBe(STILL_HELD);
  return { answer, peek, version };
}
