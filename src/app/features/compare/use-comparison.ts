import { useEffect, useState } from 'react';
import type { ComparedHouse, Comparison } from '../../../domain/api/compare';
import type { OwnFarms } from '../../../domain/api/team';
import { MINUTE_MS } from '../../../domain/time/durations';
import { type ApiError, toApiError } from '../../../store/http/api-error';
import { useFarmStore } from '../../../ui/farm-context';

/** A farm's days are slow only the first time that they are worked out. */
const TIMEOUT_MS = 2 * MINUTE_MS;

interface Progress {
  houses: ComparedHouse[];
  farmsDone: number;
  /** Unknown until the list of farms has come. */
  farms?: number;
  error?: ApiError;
}

const START: Progress = { houses: [], farmsDone: 0 };

/** Asks a farm at a time, so that the first rows come at once and nothing outlasts a proxy's patience. */
export function useComparison(first_day: number, last_day: number): Progress {
  const { client } = useFarmStore();
  const [progress, setProgress] = useState(START);
  useEffect(() => {
    const leaving = new AbortController();
    const options = { signal: leaving.signal, timeoutMs: TIMEOUT_MS };
    async function load(): Promise<void> {
      const { farms } = await client.request<OwnFarms>('/farms', options);
      let houses: ComparedHouse[] = [];
      for (const [index, { id: farm_id }] of farms.entries()) {
        const query = { first_day, last_day, farm_id };
        const more = await client.request<Comparison>('/compare', { ...options, query });
        houses = [...houses, ...more.houses];
        setProgress({ houses, farmsDone: index + 1, farms: farms.length });
      }
    }
    setProgress(START);
    load().catch((cause) => {
      if (!leaving.signal.aborted)
        setProgress((before) => ({ ...before, error: toApiError(cause) }));
    });
    return () => leaving.abort();
  }, [client, first_day, last_day]);
  return progress;
}
