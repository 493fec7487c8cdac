import { SECOND_MS } from '../domain/time/durations';
import type { ApiError } from './http/api-error';

/** Something fetched from the server. Data and error are apart, so a failure keeps old data. */
export interface Resource<T> {
  data: T | undefined;
  /** Why the latest attempt failed, until one succeeds. */
  error: ApiError | undefined;
  /** True before the first answer and during `refresh()`; never for a refresh in the background. */
  loading: boolean;
  /** When `data` arrived, by the server's clock. */
  updatedAt: number | undefined;
}

export function pending<T>(): Resource<T> {
  return { data: undefined, error: undefined, loading: true, updatedAt: undefined };
}

export function loaded<T>(data: T, updatedAt: number): Resource<T> {
  return { data, error: undefined, loading: false, updatedAt };
}

export function failed<T>(before: Resource<T>, error: ApiError): Resource<T> {
  return { ...before, error, loading: false };
}

/** Long enough for a route or a slide to hand over to the next without a new request. */
const GRACE_MS = SECOND_MS;

/** Has the shape of a signal's options, so that a signal can count its own watchers. */
export interface Demand {
  watched(): void;
  unwatched(): void;
}

interface DisposableDemand extends Demand {
  dispose(): void;
}

/** Runs something from its first watcher until a moment after its last. */
export function createDemand(start: () => void, stop: () => void): DisposableDemand {
  let watchers = 0;
  let running = false;
  let disposed = false;
  let grace: ReturnType<typeof setTimeout> | undefined;

  function begin(): void {
    if (running || disposed || watchers === 0) return;
    running = true;
    start();
  }

  function end(): void {
    if (!running) return;
    running = false;
    stop();
  }

  return {
    watched() {
      watchers += 1;
      clearTimeout(grace);
      // A first watcher is usually in the middle of rendering, when no signal may be written.
      void Promise.resolve().then(begin);
    },
    unwatched() {
      watchers -= 1;
      if (watchers === 0 && running) grace = setTimeout(end, GRACE_MS);
    },
    dispose() {
      disposed = true;
      clearTimeout(grace);
      end();
    },
  };
}
