import { useEffect, useState } from 'react';
import type { SerialCheck } from '../../../domain/api/devices';
import type { ApiClient } from '../../../store/http/api-client';
import { type ApiError, toApiError } from '../../../store/http/api-error';
import { useFarmStore } from '../../../ui/farm-context';
import { useDebounced } from '../../kit/fields/use-debounced';

export type SerialVerdict =
  | { state: 'idle' | 'checking' | 'used' | 'invalid' }
  | { state: 'valid'; model: string }
  | { state: 'failed'; error: ApiError };

async function ask(client: ApiClient, serial: string): Promise<SerialVerdict> {
  try {
    const path = `/devices/check-serial/${encodeURIComponent(serial)}`;
    const { valid, used, device_info } = await client.request<SerialCheck>(path);
    if (used) return { state: 'used' };
    return valid ? { state: 'valid', model: device_info?.model ?? '' } : { state: 'invalid' };
  } catch (cause) {
    return { state: 'failed', error: toApiError(cause) };
  }
}

export interface SerialChecking {
  verdict: SerialVerdict;
  /** Asks again unless it is known to be valid, so that a quick Enter need not wait for a pause. */
  confirm(): Promise<boolean>;
}

/** Checks a serial whenever typing pauses. A late answer about an earlier serial is dropped. */
export function useSerialCheck(serial: string): SerialChecking {
  const { client } = useFarmStore();
  const settled = useDebounced(serial);
  const [answer, setAnswer] = useState<{ serial: string; verdict: SerialVerdict }>();

  useEffect(() => {
    if (!settled) return;
    let isWanted = true;
    void ask(client, settled).then(
      (verdict) => isWanted && setAnswer({ serial: settled, verdict }),
    );
    return () => {
      isWanted = false;
    };
  }, [client, settled]);

  const verdict: SerialVerdict =
    answer?.serial === serial ? answer.verdict : { state: serial ? 'checking' : 'idle' };

  async function confirm(): Promise<boolean> {
    if (verdict.state === 'valid') return true;
    const fresh = await ask(client, serial);
    setAnswer({ serial, verdict: fresh });
    return fresh.state === 'valid';
  }

  return { verdict, confirm };
}
