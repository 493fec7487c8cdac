import { deepStrictEqual, ok } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Caller, createCaller, GOOD_AIR, type TestDevice } from './api';

const RETRY_MS = 50;
const BACKLOG_START = Date.UTC(2024, 0, 1);
const BACKLOG_READINGS = 300;
const PAGE_ROWS = 10_000;

/**
 * Sends readings as fast as they are answered, or with `restMs` between them, to each of `urls` in
 * turn. Like a device, it sends the same reading again until one takes it.
 */
export function startLoad(urls: string[], devices: TestDevice[], sendersEach = 3, restMs = 0) {
  const accepted = new Map(devices.map((device): [TestDevice, number[]] => [device, []]));
  const statuses = new Set<number>();
  const temperatures = new Map<TestDevice, number>();
  let turn = 0;
  let at = 0;
  let count = 0;
  let isStopped = false;

  async function sendOne(device: TestDevice) {
    at = Math.max(at + 1, Date.now());
    const temperature = temperatures.get(device) ?? GOOD_AIR.temperature;
    await send(device, [at], temperature);
  }

  /** Old readings, which go straight into blocks. */
  async function sendBacklogs() {
    for (let turn = 0; !isStopped; turn += 1) {
      const first = BACKLOG_START + turn * BACKLOG_READINGS * 1000;
      const times = Array.from({ length: BACKLOG_READINGS }, (_, step) => first + step * 1000);
      await send(devices[turn % devices.length], times, GOOD_AIR.temperature);
      await sleep(RETRY_MS);
    }
  }

  async function send(device: TestDevice, times: number[], temperature: number) {
    const body = times.map((timestamp) => ({
      ...GOOD_AIR,
      timestamp,
      temperature,
      co2: 500 + (timestamp % 97),
    }));
    while (!isStopped) {
      const server = createCaller(urls[turn++ % urls.length] ?? '', device.key);
      const answer = await server.call('POST', '/ingest', { body }).catch(() => null);
      if (answer) statuses.add(answer.status);
      if (answer?.status === 200) {
        accepted.get(device)?.push(...times);
        count += 1;
        return;
      }
      await sleep(RETRY_MS);
    }
  }

  const senders = devices.flatMap((device) =>
    Array.from({ length: sendersEach }, async () => {
      while (!isStopped) {
        await sendOne(device);
        if (restMs > 0) await sleep(restMs);
      }
    }),
  );
  return {
    /** The times of each device's readings that were answered with 200. */
    accepted,
    statuses,
    addBacklogs: () => senders.push(sendBacklogs()),
    heat: (device: TestDevice) => temperatures.set(device, 35),
    async untilMoreAccepted(more: number) {
      const goal = count + more;
      while (count < goal && !isStopped) await sleep(5);
    },
    async stop() {
      isStopped = true;
      await Promise.all(senders);
      return count;
    },
  };
}

/** Checks that no accepted reading is missing, and that the roll-ups and the tally equal the rows. */
export async function assertNothingLost(owner: Caller, accepted: Map<TestDevice, number[]>) {
  for (const [{ path, deviceId }, times] of accepted) {
    const rows = [];
    for (let page = 1; rows.length === (page - 1) * PAGE_ROWS; page += 1) {
      const query = `device_id=${deviceId}&limit=${PAGE_ROWS}&page=${page}`;
      rows.push(...(await owner.get(`/readings?${query}`)));
    }
    const stored = new Set(rows.map(({ timestamp }) => Date.parse(timestamp)));
    deepStrictEqual(stored.size, rows.length, 'A reading is there twice');
    ok(times.length > 0, `${deviceId} sent nothing`);
    deepStrictEqual(
      times.filter((time) => !stored.has(time)),
      [],
    );

    const values: number[] = rows.map(({ co2 }) => co2).sort((a, b) => a - b);
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    const { total_readings, co2 } = await owner.get(`/stats?device_id=${deviceId}`);
    const { devices } = await owner.get('/devices');
    const tally = devices.find(({ id }: { id: string }) => path.endsWith(id)).reading_count;
    deepStrictEqual([total_readings, co2.count, tally], Array(3).fill(rows.length));
    deepStrictEqual([co2.min, co2.max], [values[0], values.at(-1)]);
    ok(Math.abs(co2.mean - mean) < 1e-6, `The roll-ups' mean is ${co2.mean}, the rows' ${mean}`);
  }
}
