/* An admin's page of the fleet, among 50,000 serials and among 500. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { makeKey } from '../../src/server/people/access/secret-keys';
import { SQLITE_FILE } from '../../src/server/platform/db/data-folder';
import { GOOD_AIR } from '../support/api';
import { onConnections, openConnection } from './support/connection';
import { copier } from './support/copy-rows';
import { started } from './support/data-sets';
import {
  type Figure,
  interleave,
  median,
  type Run,
  rounded,
  scaled,
  timed,
} from './support/figures';
import { report } from './support/fleet';
import { startOurs } from './support/ours';

/** Of every 25 serials a farm has 15. Of its devices one is offline, one faulty and one waiting. */
const SERIALS_A_FARM = 25;
const HOUSES_A_FARM = 15;
const SERIALS_A_BATCH = 250;
const CALLS_A_TURN = 9;

/** Copies of the first farm and its one house, since the API would take many minutes. */
function addSerials(folder: string, count: number) {
  const database = new Sqlite(join(folder, SQLITE_FILE));
  const copy = copier(database);
  const keys: string[] = [];
  const ownerRow = "username != 'admin' limit 1";

  function addFarm(id: string) {
    const names = { username: id, username_key: id, email: id, email_key: id };
    copy('users', ownerRow, { id, name: `Owner of ${id}`, ...names });
    copy('farms', 'rowid = 1', { id, name: id });
    copy('memberships', 'rowid = 1', { farm_id: id, user_id: id });
  }

  function addHouse(number: number, id: string, farm_id: string) {
    const { key, hash: key_hash } = makeKey('device');
    const own = { number, id, farm_id };
    copy('houses', 'number = 1', own);
    copy('house_states', 'house = 1', { house: number });
    copy('house_limits', 'house = 1', { house: number });
    const box = { device_id: id, catalogue_id: id, key_hash, offline_after_seconds: 7200 };
    copy('devices', 'number = 1', { ...own, ...box });
    copy('placements', 'number = 1', { number, device: number, house: number });
    keys.push(key);
  }

  database.transaction(() => {
    for (let place = 0; place < count; place += 1) {
      const id = `FC-${100_000 + place}`;
      const [farm, inFarm] = [`farm-${Math.floor(place / SERIALS_A_FARM)}`, place % SERIALS_A_FARM];
      const batch_number = `B-${Math.floor(place / SERIALS_A_BATCH)}`;
      copy('catalogue', 'rowid = 1', { id, serial: id, serial_key: id, batch_number });
      if (inFarm === 0) addFarm(farm);
      if (inFarm < HOUSES_A_FARM) addHouse(1000 + place, id, farm);
    }
  })();
  database.close();
  return keys;
}

function firstReading(house: number) {
  const unit = { battery: 10 + (house % 90), firmware: `1.${house % 4}` };
  const oddities = [{ timestamp: Date.now() - 10_000_000 }, { temperature: -127 }];
  return { ...GOOD_AIR, ...unit, ...oddities[house % HOUSES_A_FARM] };
}

async function startWith(run: Run, serials: number) {
  const folder = await mkdtemp(join(tmpdir(), 'farm-bench-'));
  run.defer(() => rm(folder, { recursive: true, force: true }));
  await (await started(run, startOurs(folder, 1))).stop();
  const keys = addSerials(folder, serials);
  const ours = await started(run, startOurs(folder, 1));
  await onConnections(ours.url, 100, async (connection, first) => {
    for (let house = first; house < keys.length; house += 100) {
      if (house % HOUSES_A_FARM !== 2) await report(connection, keys[house], firstReading(house));
    }
  });
  return { ours, keys, token: (await ours.api.admin()).token };
}

export async function measure(run: Run): Promise<Figure[]> {
  const serials = scaled(50_000, run, 500);
  const servers = [await startWith(run, 500), await startWith(run, serials)];
  const fleets = servers.map(({ ours, keys, token }) => {
    const connection = openConnection(ours.url);
    run.defer(connection.close);
    const ask = (query = '') => connection.call({ path: `/api/admin/fleet?${query}`, token });
    let changed = 0;
    /** Each is in another farm, and is heard with a sensor that has just failed. */
    async function change(count: number) {
      for (const end = changed + count; changed < end; changed += 1) {
        const house = changed * HOUSES_A_FARM;
        const key = keys[(house + 3 + Math.floor(house / keys.length)) % keys.length];
        await report(connection, key, { ...GOOD_AIR, temperature: -127 });
      }
    }
    return { ask, change, devices: keys.length };
  });

  const figures: Figure[] = [];
  function add(work: string, [few, many]: number[], atMost?: number) {
    figures.push({
      work: `${work}, among ${rounded(serials)} serials (÷ among 500)`,
      measured: `${rounded(many)} ms; ${rounded(few)} ms`,
      ratio: many / few,
      atMost,
    });
  }

  add("The fleet's first page after a start", [
    await timed(fleets[0].ask),
    await timed(fleets[1].ask),
  ]);
  const { totals } = JSON.parse(String(await fleets[1].ask()));
  if (Object.values(totals).includes(0)) throw new Error(`Unmixed: ${JSON.stringify(totals)}`);

  const pages = {
    'A page of the fleet': 'page=5',
    'Its offline devices': 'state=offline',
    // Only so many match among 500, and the two pages must be as long.
    'One firmware with a low battery': 'firmware=1.1&battery=low&limit=5',
    'A search of it for an owner': 'search=owner+of+farm-1',
    'A search of it for one serial': 'search=fc-100123',
  };
  for (const [work, query] of Object.entries(pages)) {
    const times = await interleave(fleets, 5, async ({ ask }) => {
      const samples: number[] = [];
      while (samples.length < CALLS_A_TURN) samples.push(await timed(() => ask(query)));
      return median(samples);
    });
    add(work, times, 3);
  }
  const afterChanges = await interleave(fleets, 9, async ({ ask, change, devices }) => {
    await change(Math.ceil(devices / 1000));
    return timed(ask);
  });
  add('A page of it after one device in 1,000 has changed state', afterChanges, 3);
  return figures;
}
