/* The same server on PostgreSQL, which flushes each commit and shares the machine. */
import pg from 'pg';
import { findInitdb, startCluster } from '../support/postgres';
import { runFleet } from './support/alarm-delays';
import { historyOf, load, oursWith, started, temporaryFolder } from './support/data-sets';
import { type Figure, interleave, type Run, rounded } from './support/figures';
import { startOurs } from './support/ours';
import { writerOf } from './support/writers';

async function bytesOfReadings(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  const sizes = "select pg_total_relation_size('readings') + pg_total_relation_size('blocks') as n";
  const { rows } = await client.query(sizes).finally(() => client.end());
  return Number(rows[0].n);
}

export async function measure(run: Run): Promise<Figure[]> {
  const initdb = findInitdb();
  if (!initdb) return [];
  const cluster = await startCluster(initdb, ['fsync=on']);
  run.defer(cluster.stop);
  const url = await cluster.addDatabase();

  const history = await historyOf(run);
  const env = { FARM_DATABASE_URL: url };
  const servers = [await started(run, startOurs(await temporaryFolder(run), history.houses, env))];
  await load(servers[0], history);
  const bytes = (await bytesOfReadings(url)) / history.readings;
  servers.push(await oursWith(run, history));
  const writers = servers.map((server) => writerOf(server, history.houses, history.to));
  const [onPostgres, onSqlite] = await interleave(writers, 3, (writer) => writer.singles(2));
  for (const writer of writers) await writer.assertAllKept();
  for (const server of servers) await server.stop();

  const fleet = await runFleet(run, 10_000, await cluster.addDatabase());
  const cost = await fleet.measureCost();
  return [
    {
      work: 'Single readings a second on PostgreSQL (÷ SQLite)',
      measured: `${rounded(onPostgres)}; ${rounded(onSqlite)}`,
      ratio: onPostgres / onSqlite,
    },
    {
      work: 'Bytes on disk a reading on PostgreSQL (÷ 30)',
      measured: rounded(bytes),
      ratio: bytes / 30,
      atMost: 1,
    },
    fleet.figureOf(
      `Reading to alarm painted on PostgreSQL, with ${fleet.load}`,
      await fleet.measureDelay(),
    ),
    cost,
  ];
}
