import { expect, it } from 'vitest';
import { DAY, MINUTE } from '../support/house';
import { simulate } from './world';

/** FARM_TEST_FARM_DAYS=2000 runs the long sweep in place of the short one. */
const FARM_DAYS = Number(process.env.FARM_TEST_FARM_DAYS ?? 0);
const FIRST_SEED = Number(process.env.FARM_TEST_SEED ?? 1);
const SWEEP = { farms: 25, steps: (2 * DAY) / (10 * MINUTE), stepMs: 10 * MINUTE };

const worlds = FARM_DAYS
  ? Array.from({ length: Math.ceil(FARM_DAYS / 50) }, (_, index) => ({
      seed: FIRST_SEED + index,
      ...SWEEP,
    }))
  : [
      { seed: 1, farms: 4, steps: 144, stepMs: 10 * MINUTE },
      { seed: 2, farms: 4, steps: 120, stepMs: MINUTE },
    ];

it.for(worlds)(
  'world $seed is never normal while unknown, tells each alarm or that it cannot, and says nothing untrue',
  { timeout: 20 * MINUTE },
  async (world) => {
    const { broken, ...counts } = await simulate(world);
    if (FARM_DAYS) console.log(JSON.stringify({ seed: world.seed, ...counts, broken }));
    expect(broken).toEqual([]);
    expect(counts.alarms).toBeGreaterThan(world.farms);
  },
);
