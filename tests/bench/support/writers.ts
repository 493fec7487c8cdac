import { MAX_READINGS_PER_CALL } from '../../../src/domain/api/ingest';
import { airAt } from './air';
import { encode, onConnections } from './connection';
import { timed } from './figures';
import type { Store } from './store';

const CONNECTIONS = 64;
const BATCH_CONNECTIONS = 4;

export type Writable = Pick<Store, 'name' | 'url' | 'write' | 'countSince'>;

/** Sends new readings to one store, and remembers how many it was told were taken. */
export function writerOf(store: Writable, houses: number, since: number) {
  const newest = Array.from({ length: houses }, () => since);
  let taken = 0;
  let turn = 0;

  function request(count: number, timeAfter: (last: number) => number) {
    const house = turn++ % houses;
    const samples = Array.from({ length: count }, () => {
      newest[house] = timeAfter(newest[house]);
      return airAt(house, newest[house]);
    });
    taken += count;
    return encode(store.write(house, samples));
  }

  async function rateOf(readings: () => number, work: () => Promise<unknown>) {
    const ms = await timed(work);
    return (readings() * 1000) / ms;
  }

  return {
    name: store.name,
    /** Readings a second. Each is of this moment, so it goes through the alarm rules. */
    singles(seconds: number) {
      const before = taken;
      const end = performance.now() + seconds * 1000;
      const present = (last: number) => Math.max(last + 1, Date.now());
      return rateOf(
        () => taken - before,
        () =>
          onConnections(store.url, CONNECTIONS, async ({ send }) => {
            while (performance.now() < end) await send(request(1, present));
          }),
      );
    },
    /** Readings a second. The bodies are made before the clock starts. */
    batches(count: number) {
      const requests = Array.from({ length: count }, () =>
        Buffer.from(request(MAX_READINGS_PER_CALL, (last) => last + 29_500 + (last % 997))),
      );
      return rateOf(
        () => count * MAX_READINGS_PER_CALL,
        () =>
          onConnections(store.url, Math.min(BATCH_CONNECTIONS, houses), async ({ send }) => {
            for (let next = requests.shift(); next; next = requests.shift()) await send(next);
          }),
      );
    },
    async assertAllKept(before = 0) {
      const kept = (await store.countSince(since)) - before;
      if (kept !== taken)
        throw new Error(`${store.name} took ${taken} readings and holds ${kept}.`);
    },
  };
}
