import { useEffect, useRef, useState } from 'react';
import type { Receipt, SentReading } from '../../../domain/api/ingest';
import type { LogPlan } from '../../../logs/plan-log';
import { type Sent, sendLog } from '../../../logs/read-log';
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
}

export function useUpload(deviceId: string): Upload {
  const store = useFarmStore();
  const [state, setState] = useState<UploadState>();
  const isWanted = useRef(false);

  useEffect(
    () => () => {
      isWanted.current = false;
    },
    [],
  );

  const send = (body: SentReading[]): Promise<Receipt> =>
    store.client.request(`${devicePath(deviceId)}/history`, { method: 'POST', body });

  async function start(plan: LogPlan): Promise<void> {
    const skipped: Skipped = new Map();
    let sent: Sent = { accepted: 0, duplicates: 0, share: 0 };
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
    stop() {
      isWanted.current = false;
    },
  };
}
