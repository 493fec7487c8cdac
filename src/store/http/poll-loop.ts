import type { Summary } from '../../domain/api/summary';
import { SECOND_MS } from '../../domain/time/durations';
import type { ApiClient } from './api-client';
import { type ApiError, toApiError, unreadableAnswer } from './api-error';

export const SUMMARY_PATH = '/dashboard/summary';

interface SummaryRequest {
  /** Asks the server to answer only on a change from version `since`, or after `wait` seconds. */
  longPoll?: { wait: number; since: number };
  timeoutMs: number;
  signal: AbortSignal;
}

/** Enough to tell a summary from other JSON, or from what another release left in a cache. */
export function isSummary(value: unknown): value is Summary {
  const { version, now, farm, alarms, latest_readings: devices }: Partial<Summary> = Object(value);
  return (
    typeof version === 'number' &&
    Number.isFinite(Date.parse(now ?? '')) &&
    typeof farm?.timezone === 'string' &&
    Array.isArray(alarms) &&
    Array.isArray(devices) &&
    devices.every((device) => Boolean(device?.statuses))
  );
}

/** The server sends only the id of what is as it was. One that we lack stays a text, and so is no summary's. */
export function filledIn<Each extends { id: string }>(
  sent: unknown,
  known: readonly Each[],
): unknown {
  if (!Array.isArray(sent)) return sent;
  const byId = new Map(known.map((each) => [each.id, each]));
  return sent.map((each) => byId.get(each) ?? each);
}

export async function fetchSummary(
  client: ApiClient,
  request: SummaryRequest,
  last?: Summary,
): Promise<Summary> {
  const { longPoll, timeoutMs, signal } = request;
  const base = longPoll && last?.mark ? last : undefined;
  const query = base ? { ...longPoll, have: base.mark } : longPoll;
  const sent = await client.request(SUMMARY_PATH, { query, timeoutMs, signal });
  const { houses, latest_readings } = Object(sent);
  const answer = base
    ? {
        ...Object(sent),
        houses: filledIn(houses, base.houses),
        latest_readings: filledIn(latest_readings, base.latest_readings),
      }
    : sent;
  if (isSummary(answer)) return answer;
  // A token that has been given another house never had that one.
  if (base) return fetchSummary(client, { timeoutMs, signal });
  throw unreadableAnswer(200);
}

/** How long past its `wait` a request is given up. */
const TIMEOUT_MS = 10 * SECOND_MS;
/** From the start of one request to the start of the next, however fast the farm changes. */
const MIN_TURN_MS = 250;
const MAX_BACK_OFF_MS = 15 * SECOND_MS;

/** The version of a summary from a server that cannot long poll. */
export const NO_VERSION = -1;

interface PollLoopOptions {
  fetch: (request: SummaryRequest) => Promise<Summary>;
  waitSeconds: () => number;
  mayHold: () => boolean;
  elapsed: () => number;
  onAnswer: (summary: Summary) => void;
  /** `failures` counts those in a row, this one included. */
  onFailure: (error: ApiError, failures: number) => void;
}

interface PollLoop {
  /** Drops what is in flight and asks plainly. Resolves at the next answer, failure or stop. */
  pollNow(): Promise<void>;
  /** Carries on from an answer of `ageMs` ago, as if it had never stopped. */
  resume(version: number, ageMs: number): void;
  stop(): void;
}

/** Doubles from a second, with jitter so that a farm's screens do not all return at once. */
function backOffMs(attempts: number): number {
  const ceiling = Math.min(SECOND_MS * 2 ** (attempts - 1), MAX_BACK_OFF_MS);
  return ceiling * (0.5 + Math.random() / 2);
}

/** Asks for the summary for ever, one request at a time. */
export function createPollLoop(options: PollLoopOptions): PollLoop {
  let controller: AbortController | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;
  let earlyAnswers = 0;
  const waiting: (() => void)[] = [];

  const cannotLongPoll = (version: number): boolean => version === NO_VERSION || !options.mayHold();

  function interrupt(): void {
    clearTimeout(timer);
    controller?.abort();
  }

  function releaseWaiting(): void {
    for (const resolve of waiting.splice(0)) resolve();
  }

  function schedule(delayMs: number, since?: number): void {
    timer = setTimeout(() => void poll(since), Math.max(0, delayMs));
  }

  function pauseAfterAnswer(tookMs: number, version: number, unchanged: boolean): number {
    const restOfWaitMs = options.waitSeconds() * SECOND_MS - tookMs;
    if (cannotLongPoll(version)) return restOfWaitMs;
    // Something that answers a long poll early, with no news, must not be asked each second.
    earlyAnswers = unchanged && restOfWaitMs > SECOND_MS ? earlyAnswers + 1 : 0;
    const restraintMs = Math.min(SECOND_MS * (2 ** earlyAnswers - 1), restOfWaitMs);
    return Math.max(MIN_TURN_MS - tookMs, restraintMs);
  }

  async function poll(since?: number): Promise<void> {
    controller = new AbortController();
    const { signal } = controller;
    const startedAt = options.elapsed();
    const plain = since === undefined || cannotLongPoll(since);
    const longPoll = plain ? undefined : { wait: options.waitSeconds(), since };
    const timeoutMs = (longPoll?.wait ?? 0) * SECOND_MS + TIMEOUT_MS;
    const outcome = await options.fetch({ longPoll, timeoutMs, signal }).catch(toApiError);
    if (signal.aborted) return;

    // The next turn is booked before anyone is told, so that a listener can stop the loop.
    releaseWaiting();
    if (!(outcome instanceof Error)) {
      failures = 0;
      const unchanged = outcome.version === longPoll?.since;
      const { version } = outcome;
      schedule(pauseAfterAnswer(options.elapsed() - startedAt, version, unchanged), version);
      options.onAnswer(outcome);
    } else if (outcome.code === 'cancelled') {
      schedule(SECOND_MS);
    } else {
      failures += 1;
      schedule(backOffMs(failures));
      options.onFailure(outcome, failures);
    }
  }

  return {
    pollNow() {
      interrupt();
      void poll();
      return new Promise((resolve) => waiting.push(resolve));
    },
    resume: (version, ageMs) => schedule(pauseAfterAnswer(ageMs, version, false), version),
    stop() {
      interrupt();
      releaseWaiting();
      failures = 0;
      earlyAnswers = 0;
    },
  };
}
