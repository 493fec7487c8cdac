import { useCallback, useEffect, useRef, useState } from 'react';
import type { ImportQuery } from '../../../domain/api/imports';
import type { Receipt, SentReading } from '../../../domain/api/ingest';
import type { LogPlan } from '../../../logs/plan-log';
import { NOTHING_SENT, type Sent, sendLog } from '../../../logs/read-log';
import { newKey } from '../../../store/http/repeat-safely';
import { useFarmStore } from '../../../ui/farm-context';
import { devicePath } from '../../base/paths';
import { noteSkipped, type Skipped } from './skipped';

export interface UploadState extends Sent {
  stage: 'sending' | 'done' | 'stopped' | 'failed';
  skipped: Skipped;
  error?: unknown;
}

interface Upload {
  state: UploadState | undefined;
  start(plan: LogPlan): Promise<void>;
  /** Lets the call in flight end, so that the counts are true. */
  stop(): void;
  forget(): void;
}

export function useUpload(deviceId: string, file: File): Upload {
  const store = useFarmStore();
  const [state, setState] = useState<UploadState>();
  const isWanted = useRef(false);
  // One that was stopped and goes on with the same choices is still one import.
  const begun = useRef<{ plan: LogPlan; key: string }>(null);

  useEffect(
    () => () => {
      isWanted.current = false;
    },
    [],
  );

  async function start(plan: LogPlan): Promise<void> {
    if (begun.current?.plan !== plan) begun.current = { plan, key: newKey() };
    const query: ImportQuery = { import: begun.current.key, file: file.name };
    const send = (body: SentReading[]): Promise<Receipt> =>
      store.client.request(`${devicePath(deviceId)}/history`, { method: 'POST', query, body });
    const skipped: Skipped = new Map();
    let sent = NOTHING_SENT;
    const show = (stage: UploadState['stage'], error?: unknown): void =>
      setState({ ...sent, stage, skipped, error });
    isWanted.current = true;
    show('sending');
    try {
      for await (sent of sendLog(plan, send, (problem) => noteSkipped(skipped, problem))) {
        if (!isWanted.current) break;
        show('sending');
      }
      show(isWanted.current ? 'done' : 'stopped');
    } catch (error) {
      show('failed', error);
    }
    await store.refresh();
  }

  return {
    state,
    start,
    forget: useCallback(() => setState(undefined), []),
    stop() {
      isWanted.current = false;
    },
  };
}
