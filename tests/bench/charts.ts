/* Thirty days by the hour, as mean, minimum and maximum; and what holding them costs each store. */
import { COMPACT_SCALE } from '../../src/domain/history/compact-series';
import { METRICS } from '../../src/domain/metrics/metrics';
import { HOUR_MS } from '../../src/domain/time/durations';
import { openConnection } from './support/connection';
import { historyOf, oursWith, peersWith } from './support/data-sets';
import { type Figure, interleave, type Run, rounded, timed } from './support/figures';
import { bytesOnDisk, type Chart, FOLDS, residentMb, type Store } from './support/store';

const WARM_UP_MS = 5000;

async function assertSameAnswers(stores: Store[], chart: Chart, houses: number) {
  const expected =
    (houses * chart.metrics.length * FOLDS.length * (chart.to - chart.from)) / HOUR_MS;
  const tolerance = chart.asOurChart ? 0.501 / COMPACT_SCALE : 1e-5;
  let ours: Map<string, number> | undefined;
  for (const store of stores) {
    const connection = openConnection(store.url);
    const body = await connection.call(store.chart(chart)).finally(connection.close);
    const points = store.readChart(String(body));
    if (points.size !== expected) {
      throw new Error(`${store.name} gave ${points.size} values, not ${expected}.`);
    }
    ours ??= points;
    for (const [key, value] of ours) {
      if (Math.abs(Number(points.get(key)) - value) < tolerance) continue;
      throw new Error(`${key} is ${value} here and ${points.get(key)} in ${store.name}.`);
    }
  }
}

/** A server that has just started is still compiling its code and filling its caches. */
async function warmUp(store: Store, chartOf: (turn: number) => Chart) {
  const connection = openConnection(store.url);
  const end = performance.now() + WARM_UP_MS;
  for (let turn = 0; performance.now() < end; turn += 1) {
    await connection.call(store.chart(chartOf(turn)));
  }
  connection.close();
}

/** Each store's median time to the answer's last byte. A turn is several charts, one after another. */
async function compare(
  work: string,
  stores: Store[],
  targets: Record<string, number | undefined>,
  { rounds, charts }: { rounds: number; charts: (round: number) => Chart[] },
): Promise<Figure[]> {
  const [ours, ...theirs] = await interleave(stores, rounds, async (store, round) => {
    const connection = openConnection(store.url);
    const calls = charts(round).map(store.chart);
    const ms = await timed(async () => {
      for (const call of calls) await connection.call(call);
    }).finally(connection.close);
    return ms / calls.length;
  });
  if (theirs.length === 0) return [{ work, measured: `${rounded(ours)} ms` }];
  return stores.slice(1).map(({ name }, index) => ({
    work: `${work} (${name} ÷ ours)`,
    measured: `${rounded(ours)} ms; ${name} ${rounded(theirs[index])} ms`,
    ratio: theirs[index] / ours,
    atLeast: targets[name],
  }));
}

export async function measure(run: Run) {
  const history = await historyOf(run);
  const { houses, from, to } = history;
  const stores = [await oursWith(run, history), ...(await peersWith(run, history))];
  const each = (figure: (store: Store) => number) =>
    stores.map((store) => `${store.name} ${rounded(figure(store))}`).join('; ');
  const bytesOf = (store: Store) => bytesOnDisk(store.folder) / history.readings;
  const influx = stores.find(({ name }) => name === 'InfluxDB');
  const disk: Figure = {
    work: 'Bytes on disk a reading (ours ÷ InfluxDB)',
    measured: each(bytesOf),
    ...(influx && { ratio: bytesOf(stores[0]) / bytesOf(influx), atMost: 1 }),
  };

  const ofOne = (turn: number): Chart => ({ house: turn % houses, metrics: METRICS, from, to });
  const ofAll: Chart = { metrics: ['temperature'], from, to, asOurChart: true };
  await assertSameAnswers(stores, ofOne(1), 1);
  await assertSameAnswers(stores, ofAll, houses);

  for (const store of stores) await warmUp(store, ofOne);

  const tenHouses = (round: number) =>
    Array.from({ length: 10 }, (_, at) => ofOne(round * 10 + at));
  const allHouses = `One metric of ${houses} devices, 30 days, as our chart asks for it`;
  const withCache = stores.filter(({ name }) => name !== 'InfluxDB');
  return [
    ...(await compare(
      "One device's 30-day chart, four metrics",
      stores,
      { VictoriaMetrics: 2, InfluxDB: 25 },
      { rounds: 9, charts: tenHouses },
    )),
    ...(await compare(
      allHouses,
      withCache,
      { VictoriaMetrics: 3 },
      { rounds: 9, charts: () => [ofAll] },
    )),
    ...(await compare(
      'The same by the documented call',
      withCache,
      {},
      { rounds: 5, charts: () => [{ ...ofAll, asOurChart: false }] },
    )),
    ...(await compare(
      'As our chart asks again, with its cache of results on',
      withCache,
      {},
      { rounds: 5, charts: () => [{ ...ofAll, mayCache: true }] },
    )),
    disk,
    { work: 'Resident MB after these charts', measured: each(({ pid }) => residentMb(pid)) },
  ];
}
