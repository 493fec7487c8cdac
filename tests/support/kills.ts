import { deepStrictEqual } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { ROWS_TO_PACK } from '../../src/server/watching/history/storage/packer';
import { createApi } from './api';
import { startBuiltServer } from './built-server';
import { assertNothingLost, startLoad } from './load';

const DEVICES = 4;
const SENDERS_A_DEVICE = 6;

/** Kills the built server at seeded, random moments under load. Gives the readings it accepted. */
export async function surviveKills(kills: number, databaseUrl = '') {
  const server = await startBuiltServer({ env: { FARM_DATABASE_URL: databaseUrl } });
  let load: ReturnType<typeof startLoad> | undefined;
  try {
    const farm = await createApi(server.url, server.adminPassword).addFarm();
    const devices = await Promise.all(Array.from({ length: DEVICES }, () => farm.addDevice()));
    load = startLoad([server.url], devices, SENDERS_A_DEVICE);
    for (const device of devices) load.heat(device);
    load.addBacklogs();

    const moments = fc.sample(fc.noBias(fc.nat(400)), { seed: 9, numRuns: kills });
    for (const [turn, ms] of moments.entries()) {
      // A server starts by packing the rows that the last one left, and every second kill falls in that.
      if (turn % 2 === 0) await load.untilMoreAccepted(DEVICES * ROWS_TO_PACK);
      await sleep(turn % 2 === 0 ? ms : ms / 8);
      await server.kill();
      await server.restart();
    }
    await load.untilMoreAccepted(100);
    const count = await load.stop();

    await assertNothingLost(farm, load.accepted);
    for (const device of devices) {
      const heat = (await device.alerts()).filter((each) => each.alert_type === 'temperature_high');
      deepStrictEqual(
        heat.map(({ resolved_at }) => resolved_at),
        [null],
      );
    }
    deepStrictEqual([...load.statuses], [200]);
    return count;
  } finally {
    await load?.stop();
    await server.close();
  }
}
