/** One simulated house: what its device sends, and what is true of it. It knows no rule of the server's. */
import type { TestDevice } from '../support/api';
import { HOUR, MINUTE, SECOND } from '../support/house';
import type { Chance } from './chance';

type Spell = 'well' | 'hot' | 'hovering' | 'broken' | 'silent';

const SPELLS: Spell[] = ['hot', 'hot', 'hovering', 'broken', 'silent', 'silent'];
const BROKEN_VALUES = [null, -127, 85, -46.85, -45, 'ERR'];
const HABITS = ['plain', 'bursts', 'fast clock', 'garbled gas', 'bridge'] as const;

export interface Time {
  /** What has really gone by, whatever the server's clock says. */
  elapsed: number;
  stepMs: number;
  jumpedAt: number;
  now(): number;
}

export function createHouse(device: TestDevice, chance: Chance, time: Time) {
  const habit = chance.pick(HABITS);
  const everySteps = chance.pick([1, 1, 2, 6]);
  let spell: Spell = 'well';
  let steps = Math.floor(chance.next() * everySteps);
  let lastSent = { clock: 0, values: {} };

  const house = {
    device,
    paceMs: everySteps * time.stepMs,
    /** The last word of its probe. */
    word: null as 'good' | 'hot' | 'failed' | null,
    /** Whether its last good value was too hot, with no pause since. */
    isHot: false,
    heardAt: 0,
    /** How many reports in a row have come on time. */
    onTime: 0,
    accepted: 0,
    pausedUntil: 0,
    isPaused: () => time.elapsed < house.pausedUntil,
    /** The longest that its last word may pass for the present. */
    trustedForMs: () =>
      house.onTime > 5 ? Math.max(2.5 * house.paceMs, MINUTE) + 2 * MINUTE : 3 * HOUR,
    live,
  };

  async function send(values: object) {
    house.accepted += (await device.send(values)).accepted;
  }

  async function report(temperature: unknown) {
    const values = {
      temperature,
      co2: habit === 'garbled gas' && chance.is(0.2) ? 'ERR' : 600 + (steps % 97),
    };
    if (habit === 'fast clock' && typeof temperature === 'number' && temperature > 30) {
      await send({ timestamp: time.now() + 40 * SECOND, temperature: 29.9 });
      await send({ timestamp: time.now(), ...values });
    } else {
      for (let left = habit === 'bursts' ? 3 : 1; left > 0; left -= 1) await send(values);
    }
    lastSent = { clock: time.now(), values };
  }

  /** Takes one step. Says whether anything but good air happened in it. */
  async function live(isServerUp: boolean) {
    steps += 1;
    const changeLikelihood = spell === 'well' ? 1 / 45 : 1 / 5;
    if (chance.is(changeLikelihood))
      spell = spell === 'well' || chance.is(0.4) ? chance.pick(SPELLS) : 'well';
    if (steps % everySteps !== 0 || !isServerUp) return false;
    if (spell === 'silent') {
      const canRepublish = habit === 'bridge' && house.word && house.heardAt > time.jumpedAt;
      if (canRepublish) await send({ ...lastSent.values, last_seen: lastSent.clock });
      return true;
    }
    const wobble = (steps % 89) / 1000;
    const temperatures = { well: 25, hot: 36, hovering: chance.pick([30.1, 29.3]), broken: 0 };
    const celsius = temperatures[spell] + wobble + chance.next() / 10;
    await report(spell === 'broken' ? chance.pick(BROKEN_VALUES) : celsius);

    const isOnTime = Math.abs(time.elapsed - house.heardAt - house.paceMs) < time.stepMs / 2;
    house.onTime = isOnTime && house.heardAt > time.jumpedAt ? house.onTime + 1 : 0;
    house.heardAt = time.elapsed;
    if (spell === 'broken') house.word = 'failed';
    else house.word = celsius > 30 ? 'hot' : 'good';
    if (house.word !== 'failed') house.isHot = house.word === 'hot' && !house.isPaused();
    return spell !== 'well';
  }

  return house;
}

export type House = ReturnType<typeof createHouse>;
