import type { Receipt } from '../../../domain/api/ingest';
import type { Context } from '../../platform/context';
import type { RunCommit } from '../../platform/db/commit';
import { HttpError } from '../../platform/http/http-error';
import type { FindKeyHolder } from '../../things/devices/device-keys';
import { createWatchMemory } from '../../things/houses/watch-memory';
import { MAX_WAITING } from './formats/problems';
import { createGroupCommit } from './group-commit';
import { type Arrival, type History, ingest, type LiveMessage } from './ingest';

/** Where HTTP and MQTT hand their messages in. Each call settles once its commit is on the disk. */
export interface Intake {
  live(sent: LiveMessage, now: number): Promise<Receipt>;
  history(sent: History, now: number): Promise<Receipt>;
}

export interface OutsideStatus {
  /** Without its credentials. */
  address: string;
  connected: boolean;
  failure: string | null;
  /** The topics that the broker has granted. */
  listening: ReadonlySet<string>;
}

/** This server's own connections, for the screens that show them. */
interface MqttStatus {
  port: number | null;
  hasTls: boolean;
  outside: (() => OutsideStatus) | null;
}

export interface IngestContext extends Context {
  intake: Intake;
  findKeyHolder: FindKeyHolder;
  mqtt: MqttStatus;
}

export function createIntake(runCommit: RunCommit): Intake {
  const memory = createWatchMemory();
  const groupCommit = createGroupCommit(runCommit, (commit, arrivals: Arrival[]) =>
    ingest(commit, memory, arrivals),
  );
  const waiting = new Map<number, number>();

  async function inTurn(sent: LiveMessage | History, now: number): Promise<Receipt> {
    const { device, batch } = sent;
    const ahead = waiting.get(device) ?? 0;
    if (ahead >= MAX_WAITING) {
      const message = `${MAX_WAITING} messages of this device are waiting. Send more slowly.`;
      throw new HttpError('rate_limited', message);
    }
    waiting.set(device, ahead + 1);
    try {
      return await groupCommit({ device, readings: batch.readings.times.length, sent, now });
    } finally {
      waiting.set(device, (waiting.get(device) ?? 1) - 1);
    }
  }

  return { live: inTurn, history: inTurn };
}
