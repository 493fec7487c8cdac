import { useEffect, useRef, useState } from 'react';
import type { Pairing, PairingState } from '../../domain/api/displays';
import { SECOND_MS } from '../../domain/time/durations';
import type { ApiClient } from '../../store/http/api-client';
import { type ApiError, toApiError, unreadableAnswer } from '../../store/http/api-error';

const CHECK_MS = 2 * SECOND_MS;
const RETRY_MS = 5 * SECOND_MS;
const TIMEOUT_MS = 10 * SECOND_MS;

export interface PairingProgress {
  pairing?: Pairing;
  /** Why the last request failed. */
  error?: ApiError;
}

/** Keeps a good code on screen, for as long as it takes, until an operator enters one. */
export function usePairing(client: ApiClient, onPaired: (token: string) => void): PairingProgress {
  const [progress, setProgress] = useState<PairingProgress>({});
  const paired = useRef(onPaired);
  paired.current = onPaired;

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    let pairing: Pairing | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const post = <T>(path: string, body: object): Promise<T> =>
      client.request(path, {
        method: 'POST',
        body,
        anonymous: true,
        signal,
        timeoutMs: TIMEOUT_MS,
      });

    async function advance(): Promise<void> {
      if (pairing) {
        const { token } = pairing;
        const { state } = await post<PairingState>('/pairings/check', { token });
        if (state === 'paired') return paired.current(token);
        if (state !== 'expired') return;
        pairing = undefined;
      }
      const started = await post<Pairing>('/pairings', { origin: location.origin });
      if (typeof started.code !== 'string') throw unreadableAnswer(200);
      pairing = started;
    }

    async function turn(): Promise<void> {
      const error = await advance().then(() => undefined, toApiError);
      if (signal.aborted) return;
      setProgress({ pairing, error });
      timer = setTimeout(turn, error ? RETRY_MS : CHECK_MS);
    }

    void turn();
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [client]);

  return progress;
}
