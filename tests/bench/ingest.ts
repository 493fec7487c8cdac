/* How many readings a second each store takes: one a call, and 5,000 a call. */
import { DAY_MS } from '../../src/domain/time/durations';
import { historyOf, oursWith, peersWith, started, temporaryFolder } from './support/data-sets';
import { startEmptyRoute } from './support/empty-route';
import { type Figure, interleave, type Run, rounded, scaled } from './support/figures';
import { startOurs } from './support/ours';
import { findPeers } from './support/peers';
import type { Store } from './support/store';
import { writerOf } from './support/writers';

const ROUNDS = 5;

type Writer = ReturnType<typeof writerOf>;

async function compare(
  work: string,
  atLeast: number,
  writers: Writer[],
  rate: (writer: Writer) => Promise<number>,
): Promise<Figure> {
  const rates = await interleave(writers, ROUNDS, rate);
  for (const writer of writers) await writer.assertAllKept();
  const influx = rates[writers.findIndex(({ name }) => name === 'InfluxDB')];
  return {
    work: `${work}, readings a second (ours ÷ InfluxDB)`,
    measured: writers.map(({ name }, index) => `${name} ${rounded(rates[index])}`).join('; '),
    ...(influx && { ratio: rates[0] / influx, atLeast }),
  };
}

export async function measure(run: Run) {
  const history = await historyOf(run);
  const { houses } = history;
  const loaded = [
    await oursWith(run, history),
    ...(await peersWith(run, history)),
    await started(run, startEmptyRoute()),
  ];
  const singles = await compare(
    'Single readings on 64 connections',
    0.7,
    loaded.map((store) => writerOf(store, houses, history.to)),
    (writer) => writer.singles(Math.max(1, 3 * run.scale)),
  );
  for (const store of loaded) await store.stop();

  // A batch spans 42 hours, for which a history that ends now has no room.
  const empty: Store[] = [await started(run, startOurs(await temporaryFolder(run), houses))];
  for (const peer of findPeers()) {
    empty.push(await started(run, peer.start(await temporaryFolder(run))));
  }
  const batches = await compare(
    'Batches of 5,000',
    0.7,
    empty.map((store) => writerOf(store, houses, history.to - 30 * DAY_MS)),
    (writer) => writer.batches(scaled(60, run, 2)),
  );
  return [singles, batches];
}
