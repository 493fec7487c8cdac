import type { Receipt } from '../../../domain/api/ingest';
import type { Context } from '../../platform/context';
import type { RunCommit } from '../../platform/db/commit';
import { Refusal } from '../../platform/http/http-error';
import type { FindKeyHolder } from '../../things/devices/device-keys';
import type { Batch } from './decode';
import { MAX_WAITING } from './formats/problems';
import { createSharedCommit } from './group-commit';
import { type Delivery, type History, ingest } from './ingest';

/** Where HTTP and MQTT hand their messages in. Each call settles once its commit is on the disk. */
export interface Intake {
  live(delivery: Delivery, now: number): Promise<Receipt>;
  history(device: number, batch: Batch, now: number): Promise<Receipt>;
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
  outside: (() => OutsideStatus) | null;
}

export interface IngestContext extends Context {
  intake: Intake;
  findKeyHolder: FindKeyHolder;
  mqtt: MqttStatus;
}

export function createIntake(runCommit: RunCommit): Intake {
  const shareCommit = createSharedCommit(runCommit, ingest);
  const waiting = new Map<number, number>();

  async function inTurn(sent: Delivery | History, now: number): Promise<Receipt> {
    const { device, batch } = sent;
    const ahead = waiting.get(device) ?? 0;
    if (ahead >= MAX_WAITING) {
      const message = `${MAX_WAITING} messages of this device are waiting. Send more slowly.`;
      throw new Refusal('rate_limited', message);
    }
    waiting.set(device, ahead + 1);
    try {
      return await shareCommit({ device, readings: batch.readings.length, sent, now });
    } finally {
      waiting.set(device, (waiting.get(device) ?? 1) - 1);
    }
  }

  return { live: inTurn, history: (device, batch, now) => inTurn({ device, batch }, now) };
}
