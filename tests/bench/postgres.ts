/* The same server on PostgreSQL, which flushes each commit and shares the machine. */
import pg from 'pg';
import { findInitdb, startCluster } from '../support/postgres';
import { historyOf, load, started, temporaryFolder } from './support/data-sets';
import { type Figure, interleave, type Run, rounded } from './support/figures';
import { startOurs } from './support/ours';
import { writerOf } from './support/writers';

async function bytesOfReadings(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  const sizes =
    "select pg_total_relation_size('readings') + pg_total_relation_size('rollups') + pg_total_relation_size('sensor_rollups') as n";
  const { rows } = await client.query(sizes).finally(() => client.end());
  return Number(rows[0].n);
}

export async function measure(run: Run): Promise<Figure[]> {
  const initdb = findInitdb();
  if (!initdb) return [];
  const cluster = await startCluster(initdb, ['fsync=on']);
  run.defer(cluster.stop);
  const url = await cluster.addDatabase();

  const history = await historyOf(run, 1);
  const start = async (env?: Record<string, string>) => {
    const ours = await started(run, startOurs(await temporaryFolder(run), history.houses, env));
    await load(ours, history);
    return writerOf(ours, history.houses, history.to);
  };
  const writers = [await start({ FARM_DATABASE_URL: url }), await start()];
  const bytes = (await bytesOfReadings(url)) / history.readings;
  const [onPostgres, onSqlite] = await interleave(writers, 3, (writer) => writer.singles(2));
  for (const writer of writers) await writer.assertAllKept();
  return [
    {
      work: 'Single readings a second on PostgreSQL (÷ SQLite)',
      measured: `${rounded(onPostgres)}; ${rounded(onSqlite)}`,
      ratio: onPostgres / onSqlite,
    },
    { work: 'Bytes on disk a reading on PostgreSQL', measured: rounded(bytes) },
  ];
}
