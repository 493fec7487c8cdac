import { setTimeout as sleep } from 'node:timers/promises';
import { type CommandType, MAX_READINGS_PER_CALL, type Receipt } from '../../../domain/api/ingest';
import type { RawValues } from '../../../domain/metrics/faults';
import { SECOND_MS, toIso } from '../../../domain/time/durations';
import { CallError, type DeviceAccess, sendReadings } from './call-server';

export type Values = RawValues & {
  water?: number;
  mains?: boolean;
  generator?: boolean;
  sensors?: Record<string, RawValues>;
};

type Measurement = Values | 'silent' | 'finished';

export interface Sensors {
  read(at: number): Measurement | Promise<Measurement>;
  /** Starts the sensors afresh, as a restart or a reset does. */
  reinitialise?(at: number): void;
}

export type StampedReading = Values & { timestamp: string };

interface DeviceOptions {
  access: DeviceAccess;
  sensors: Sensors;
  everyMs: number;
  signal: AbortSignal;
  /** Told of outages and commands, in a sentence. */
  onNews(line: string): void;
  onSent?(reading: StampedReading): void;
}

const ANSWER_WITHIN_MS = 10 * SECOND_MS;
const RETRY_AFTER_MS = SECOND_MS;
const MAX_KEPT_READINGS = 100_000;

const COMMANDS: Record<CommandType, { doing: string; takesMs: number }> = {
  restart: { doing: 'restarting', takesMs: 3 * SECOND_MS },
  'reset-scd41': { doing: 're-initialising the CO2 sensor', takesMs: SECOND_MS },
};

class SimulatedDevice {
  readonly kept: StampedReading[] = [];
  sent = 0;
  private readonly options: DeviceOptions;
  /** Set while the server is away. */
  private retryAt: number | null = null;
  private overflowed = false;

  constructor(options: DeviceOptions) {
    this.options = options;
  }

  async run(): Promise<void> {
    const { sensors, everyMs, signal } = this.options;
    let at = 0;
    while (!signal.aborted) {
      // Two readings of the same millisecond would be one to the server.
      at = Math.max(Date.now(), at + 1);
      const values = await sensors.read(at);
      if (values === 'finished') break;
      if (values !== 'silent') this.keep({ timestamp: toIso(at), ...values });
      const dueAt = performance.now() + everyMs;
      await this.flush();
      await this.pause(dueAt - performance.now());
    }
    while (this.kept.length > 0 && !signal.aborted) {
      await this.pause(RETRY_AFTER_MS);
      await this.flush();
    }
  }

  private async pause(ms: number): Promise<void> {
    // It rejects only when we are told to stop, which every loop checks.
    await sleep(Math.max(ms, 0), undefined, { signal: this.options.signal }).catch(() => {});
  }

  private keep(reading: StampedReading): void {
    this.kept.push(reading);
    if (this.kept.length <= MAX_KEPT_READINGS) return;
    this.kept.shift();
    if (!this.overflowed) this.options.onNews('Memory is full: dropping the oldest readings.');
    this.overflowed = true;
  }

  private async flush(): Promise<void> {
    if (this.retryAt !== null && performance.now() < this.retryAt) return;
    while (this.kept.length > 0 && !this.options.signal.aborted) {
      const batch = this.kept.slice(0, MAX_READINGS_PER_CALL);
      const receipt = await this.deliver(batch);
      if (receipt === null) return;
      this.kept.splice(0, batch.length);
      this.acknowledge(batch, receipt);
      for (const { type } of receipt.commands) await this.obey(type);
    }
  }

  /** Null while the server is away. A refusal throws, since trying again would not help. */
  private async deliver(batch: StampedReading[]): Promise<Receipt | null> {
    const { access, signal, onNews } = this.options;
    // The server mends the time of a lone reading whose clock is wrong, but not of an array.
    const body = (batch.length === 1 && batch[0]) || batch;
    try {
      const receipt = await sendReadings(access, '/ingest', body, { timeoutMs: ANSWER_WITHIN_MS });
      if (this.retryAt !== null) onNews(`The server is back. Kept readings: ${this.kept.length}.`);
      this.retryAt = null;
      this.overflowed = false;
      return receipt;
    } catch (error) {
      if (!(error instanceof CallError && error.passing)) throw error;
      if (this.retryAt === null && !signal.aborted) {
        onNews(`${error.message} Keeping the readings and trying again.`);
      }
      this.retryAt = performance.now() + RETRY_AFTER_MS;
      return null;
    }
  }

  private acknowledge(batch: StampedReading[], receipt: Receipt): void {
    const reasons = new Map(receipt.rejected.map(({ index, message }) => [index, message]));
    batch.forEach((reading, index) => {
      const reason = reasons.get(index);
      if (reason === undefined) this.options.onSent?.(reading);
      else this.options.onNews(`The reading of ${reading.timestamp} was rejected: ${reason}`);
    });
    this.sent += batch.length - reasons.size;
  }

  private async obey(command: CommandType): Promise<void> {
    const { doing, takesMs } = COMMANDS[command];
    this.options.onNews(`Command ${command}: ${doing}.`);
    await this.pause(takesMs);
    this.options.sensors.reinitialise?.(Date.now());
    this.options.onNews(`Command ${command}: done.`);
  }
}

/** Acts as one device until its sensors have no more to say, or the signal aborts. */
export async function runDevice(options: DeviceOptions): Promise<{ sent: number; unsent: number }> {
  const device = new SimulatedDevice(options);
  await device.run();
  return { sent: device.sent, unsent: device.kept.length };
}
