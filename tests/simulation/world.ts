/** Many farms on one real server, with its restarts and its clock's jumps. */
import { DAY, HOUR, SECOND } from '../support/house';
import { LOOPBACK_ALLOWED } from '../support/listeners';
import { startTestServer } from '../support/test-server';
import { createChance } from './chance';
import { createFarm, type Tally } from './farm';

export interface World {
  seed: number;
  farms: number;
  steps: number;
  stepMs: number;
  databaseUrl?: string;
}

/** Long enough for a message that waits for the rest of an outage. */
const SETTLE_MS = 31 * SECOND;
const JUMPS_MS = [-3 * HOUR, -3 * HOUR, 5 * HOUR, 365 * DAY];

export async function simulate({
  seed,
  farms: count,
  steps,
  stepMs,
  databaseUrl,
}: World): Promise<Tally> {
  const frozenAt = Date.parse('2026-06-10T12:00:00Z');
  const server = await startTestServer({
    ...LOOPBACK_ALLOWED,
    frozenAt,
    keepDays: 30,
    databaseUrl,
  });
  const chance = createChance(seed);
  const time = { elapsed: 0, stepMs, jumpedAt: -1, now: server.clock.now };
  const tally: Tally = { broken: [], screens: 0, messages: 0, alarms: 0, changes: 0 };
  const farms: Awaited<ReturnType<typeof createFarm>>[] = [];
  const each = (work: (farm: (typeof farms)[number]) => Promise<unknown>) =>
    Promise.all(farms.map(work));
  let upSince = 0;
  let wrongByMs = 0;

  async function pass(ms: number) {
    time.elapsed += ms;
    await server.deliver(ms);
    await each((farm) => farm.checkMessages(true));
  }

  /** A wrong clock is put right before long, as a network's time would do it. */
  async function jump(isRunning: boolean) {
    const byMs = -wrongByMs || chance.pick(JUMPS_MS);
    wrongByMs += byMs;
    time.jumpedAt = time.elapsed;
    await (isRunning ? server.deliver(byMs) : server.restart(byMs));
  }

  async function goDown() {
    await server.stop();
    for (let left = chance.pick([0, 1, 9]); left > 0; left -= 1) {
      time.elapsed += stepMs;
      server.clock.advance(stepMs);
      await each((farm) => farm.live(false));
    }
    await server.start();
  }

  try {
    while (farms.length < count) {
      farms.push(await createFarm(server, createChance(seed * 1000 + farms.length), time, tally));
    }
    for (let step = 0; step < steps && tally.broken.length === 0; step += 1) {
      const isJump = chance.is(wrongByMs === 0 ? 1 / 40 : 1 / 12);
      if (isJump || chance.is(1 / 60)) {
        await (isJump ? jump(chance.is(0.5)) : goDown());
        await each((farm) => farm.afterRestart());
        upSince = time.elapsed;
      }
      await pass(stepMs - SETTLE_MS);
      await each((farm) => farm.live(true));
      await server.deliver();
      await each((farm) => farm.checkMessages(false));
      await pass(SETTLE_MS);
      await each((farm) => farm.checkScreens(time.elapsed - upSince));
    }
    await each((farm) => farm.checkKept());
    return tally;
  } finally {
    await server.close();
    await each((farm) => farm.close());
  }
}
