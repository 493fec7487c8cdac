import { SECOND_MS } from '../domain/time/durations';

/** The wall clock may run this far ahead of the monotonic one between two looks. */
const SLEEP_THRESHOLD_MS = 5 * SECOND_MS;

export interface ServerClock {
  /** Milliseconds from an arbitrary start. It never runs back, and it counts sleep. */
  elapsed(): number;
  /** The server's time; the browser's until the server has answered. */
  now(): number;
  isSet(): boolean;
  set(serverNow: number): void;
  /** Whether the machine has slept since this was last asked or the clock was set. */
  hasSlept(): boolean;
}

/**
 * The browser's own clock may be hours wrong, so the server's is carried forward by the monotonic
 * one. That stops while some machines sleep, which only a leap of the wall clock gives away.
 */
export function createServerClock(): ServerClock {
  let lastLead = Date.now() - performance.now();
  let offset = lastLead;
  let sleptMs = 0;
  let slept = false;
  let isSet = false;

  function elapsed(): number {
    const monotonic = performance.now();
    const lead = Date.now() - monotonic;
    if (lead - lastLead > SLEEP_THRESHOLD_MS) {
      sleptMs += lead - lastLead;
      slept = true;
    }
    lastLead = lead;
    return monotonic + sleptMs;
  }

  return {
    elapsed,
    now: () => Math.round(elapsed() + offset),
    isSet: () => isSet,
    set(serverNow) {
      offset = serverNow - elapsed();
      isSet = true;
      slept = false;
    },
    hasSlept() {
      elapsed();
      const answer = slept;
      slept = false;
      return answer;
    },
  };
}
