/* An integrator's server: the farm with a month of history, among many with a day of it. */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { DAY_MS } from '../../../src/domain/time/durations';
import { makeKey } from '../../../src/server/people/access/secret-keys';
import { SQLITE_FILE } from '../../../src/server/platform/db/data-folder';
import { ROWS_TO_PACK } from '../../../src/server/watching/history/storage/packer';
import { runCommand } from '../../support/built-server';
import { airAt, STEP_MS } from './air';
import { type Connection, onConnections } from './connection';
import { copier } from './copy-rows';
import { historyOf, ourFolder, started } from './data-sets';
import { type Run, scaled } from './figures';
import { startOurs } from './ours';

const HOUSES_A_FARM = 20;
const DISPLAYS_A_FARM = 4;
const DISPLAYS = 2000;
const REPORTING_CONNECTIONS = 100;
/** A prime. In their numbers' order, devices would share the database's pages as real ones do not. */
const SCATTER = 7919;

/**
 * Adds farms of copies of the first house, straight into the database, since the API would take many
 * minutes. Each has its last blocks and some rows, so that the packer has its usual work from the start.
 */
function addFarms(folder: string, count: number, displays: number, to: number) {
  const database = new Sqlite(join(folder, SQLITE_FILE));
  const copy = copier(database);
  const addToken =
    database.prepare(`insert into access_tokens (id, farm_id, name, kind, token_hash, created_at)
    values (?, ?, 'TV', 'display', ?, 0)`);
  const addRow =
    database.prepare(`insert into readings (placement, at, received_at, temperature, humidity, co2, ammonia)
    values (@placement, @timestamp, @timestamp, @temperature, @humidity, @co2, @ammonia)`);
  const addDisplay = (farm: string) => {
    const { key, hash } = makeKey('access');
    addToken.run(hash, farm, hash);
    return key;
  };

  function addHouse(farm_id: string, number: number, keptFrom: number) {
    const { key, hash } = makeKey('device');
    const [id, loose_rows] = [`copy-${number}`, number % ROWS_TO_PACK];
    copy('catalogue', 'rowid = 1', { id, serial: id, serial_key: id.toUpperCase() });
    copy('houses', 'number = 1', { number, id, farm_id, name: id });
    copy('house_states', 'house = 1', { house: number });
    copy('house_limits', 'house = 1', { house: number });
    copy('devices', 'number = 1', {
      number,
      id,
      farm_id,
      device_id: id,
      catalogue_id: id,
      key_hash: hash,
    });
    for (const channel of ['temperature', 'humidity', 'co2', 'ammonia']) {
      const own = { number: null, id: `${id}-${channel}`, device: number, key: channel };
      copy('sensors', `device = 1 and channel = '${channel}'`, own);
    }
    copy('placements', 'number = 1', { number, device: number, house: number, loose_rows });
    copy('blocks', `placement = 1 and last_at >= ${keptFrom}`, { placement: number });
    for (let row = 0; row < loose_rows; row += 1)
      addRow.run({ placement: number, ...airAt(number, to + row) });
    return key;
  }

  const farms = database.transaction(() =>
    Array.from({ length: count }, (_, place) => {
      const id = `farm-${place}`;
      const hasDisplays = place * DISPLAYS_A_FARM < displays;
      copy('farms', 'rowid = 1', { id });
      const keys = Array.from({ length: HOUSES_A_FARM }, (_, house) =>
        addHouse(id, 1000 + place * HOUSES_A_FARM + house, to - (hasDisplays ? DAY_MS : STEP_MS)),
      );
      return {
        id,
        keys,
        displays: Array.from({ length: hasDisplays ? DISPLAYS_A_FARM : 0 }, () => addDisplay(id)),
      };
    }),
  )();
  const crowd = database.transaction(() =>
    Array.from({ length: displays + 1 }, () => addDisplay(farms[0].id)),
  )();
  database.close();
  return { farms, crowd };
}

/** `crowd` are as many displays again, all of the first farm. */
export async function startFleet(run: Run, devices = 10_000, databaseUrl?: string) {
  const history = await historyOf(run);
  const folder = await ourFolder(run, history);
  const count = Math.ceil(scaled(devices, run, 100) / HOUSES_A_FARM);
  const { farms, crowd } = addFarms(
    folder,
    count,
    scaled(DISPLAYS, run, DISPLAYS_A_FARM),
    history.to,
  );
  const env = databaseUrl ? { FARM_DATABASE_URL: databaseUrl } : undefined;
  if (env) {
    const moving = runCommand(['move-to-postgres', '--data', folder], env);
    if ((await moving.exited) !== 0) throw new Error(moving.output());
  }
  const ours = await started(run, startOurs(folder, history.houses, env));
  return { ours, farms, crowd, keys: farms.flatMap(({ keys }) => keys) };
}

export const report = ({ call }: Connection, token: string, reading: object) =>
  call({ path: '/api/ingest', token, body: JSON.stringify(reading) });

/** Every device sends one reading of this time, as fast as they are taken. */
export function reportOnce(url: string, keys: string[], at: number) {
  return onConnections(url, REPORTING_CONNECTIONS, async (connection, first) => {
    for (let house = first; house < keys.length; house += REPORTING_CONNECTIONS) {
      await report(connection, keys[house], airAt(house, at));
    }
  });
}

/** Runs until the function that it gives is called, which throws if the work did. */
export function inBackground(work: (signal: AbortSignal) => Promise<unknown>) {
  const stop = new AbortController();
  const failure = work(stop.signal).then(
    () => null,
    (error) => error,
  );
  return async () => {
    stop.abort();
    const error = await failure;
    if (error) throw error;
  };
}

/** Each device every 30 seconds, spread evenly, to a timetable that a slow answer does not move. */
export function keepReporting(url: string, keys: string[]) {
  const start = Date.now();
  let answered = 0;
  let spared: string | null = null;
  const stop = inBackground((signal) =>
    onConnections(url, REPORTING_CONNECTIONS, async (connection, first) => {
      for (let turn = first; ; turn += REPORTING_CONNECTIONS) {
        const dueAt = start + (turn * STEP_MS) / keys.length;
        while (!signal.aborted && Date.now() < dueAt)
          await sleep(Math.min(dueAt - Date.now(), 500));
        if (signal.aborted) return;
        const house = (turn * SCATTER) % keys.length;
        if (keys[house] !== spared) await report(connection, keys[house], airAt(house, Date.now()));
        answered += 1;
      }
    }),
  );
  /** How far the answers are behind the timetable. */
  const lagMs = () => Date.now() - start - (answered * STEP_MS) / keys.length;
  /** Its good air would end an alarm that is being timed. */
  function spare(key: string | null) {
    spared = key;
  }
  return { stop, lagMs, spare };
}

/** Each display holds a request as the store does. Their first waits differ, to spread them out. */
export function keepWaiting(url: string, tokens: string[]) {
  return inBackground((signal) => {
    const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve));
    const poll = async ({ call }: Connection, index: number) => {
      let query = '';
      while (!signal.aborted) {
        const body = await call({ path: `/api/dashboard/summary${query}`, token: tokens[index] });
        const version = /"version":(\d+)/.exec(body.toString('latin1', 0, 500))?.[1];
        if (!version) throw new Error('The summary does not start with its version.');
        const mark = /"mark":"([^"]*)/.exec(body.toString('latin1', 0, 5000))?.[1] ?? '';
        query = `?have=${mark}&since=${version}&wait=${query ? 30 : 1 + (index % 30)}`;
      }
    };
    // One after another, since a listener's backlog does not hold them all.
    const displays = tokens.map(async (_, index) => {
      await sleep(index * 4);
      await onConnections(url, 1, (connection) => Promise.race([poll(connection, index), stopped]));
    });
    return Promise.all(displays);
  });
}
