/* An integrator's server: the farm with a month of history, among many with a day of it. */
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY_MS, MINUTE_MS } from '../../../src/domain/time/durations';
import { inStatements } from '../../../src/server/platform/db/commit';
import { airAt, STEP_MS } from './air';
import { type Connection, onConnections } from './connection';
import { copyOfCached, historyOf, ourFolder, started } from './data-sets';
import { type Run, scaled } from './figures';
import { addFarm, type Ours, remembered, startOurs } from './ours';

const HOUSES_A_FARM = 20;
const FARMS_AT_ONCE = 5;
const DISPLAYS = 2000;
const REPORTING_CONNECTIONS = 100;

export interface FleetFarm {
  username: string;
  keys: string[];
  displays: string[];
}

async function addFleetFarm(ours: Ours, displays: number, to: number): Promise<FleetFarm> {
  const { farm, username, keys } = await addFarm(ours.api, HOUSES_A_FARM);
  await onConnections(ours.url, keys.length, ({ call }, house) => {
    const day = Array.from({ length: 96 }, (_, at) => to - DAY_MS + at * 15 * MINUTE_MS);
    const body = JSON.stringify(day.map((at) => airAt(house, at)));
    return call({ path: '/api/devices/self/history', token: keys[house], body });
  });
  const tokens = await Promise.all(Array.from({ length: displays }, () => farm.addToken()));
  return { username, keys, displays: tokens.map(({ token }) => token) };
}

async function addFarms(ours: Ours, count: number, displays: number, to: number) {
  const shares = Array.from({ length: count }, (_, at) => Math.ceil((displays - at) / count));
  const farms: FleetFarm[] = [];
  for (const some of inStatements(shares, FARMS_AT_ONCE)) {
    farms.push(...(await Promise.all(some.map((share) => addFleetFarm(ours, share, to)))));
  }
  return farms;
}

export async function startFleet(run: Run) {
  const history = await historyOf(run);
  const count = Math.ceil((scaled(10_000, run, 100) - history.houses) / HOUSES_A_FARM);
  const farmsOf = (ours: Ours) =>
    remembered(join(ours.folder, 'fleet.json'), () =>
      addFarms(ours, count, scaled(DISPLAYS, run, count), history.to),
    );
  const folder = await copyOfCached(run, `fleet-${count}`, async (draft) => {
    await cp(await ourFolder(run, history), draft, { recursive: true });
    const ours = await started(run, startOurs(draft, history.houses));
    await farmsOf(ours);
    await ours.stop();
  });
  const ours = await started(run, startOurs(folder, history.houses));
  const farms = await farmsOf(ours);
  return { ours, farms, keys: [...ours.keys, ...farms.flatMap(({ keys }) => keys)] };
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
  return inBackground((signal) =>
    onConnections(url, REPORTING_CONNECTIONS, async (connection, first) => {
      for (let turn = first; ; turn += REPORTING_CONNECTIONS) {
        const dueAt = start + (turn * STEP_MS) / keys.length;
        while (!signal.aborted && Date.now() < dueAt)
          await sleep(Math.min(dueAt - Date.now(), 500));
        if (signal.aborted) return;
        const house = turn % keys.length;
        await report(connection, keys[house], airAt(house, Date.now()));
      }
    }),
  );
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
        query = `?since=${version}&wait=${query ? 30 : 1 + (index % 30)}`;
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
