/** One simulated device: what it sends, and what is true of its probes. It knows no rule of the server's. */
import type { TestDevice } from '../support/api';
import { HOUR, MINUTE, SECOND } from '../support/house';
import type { Chance } from './chance';

type Spell = 'well' | 'hot' | 'hovering' | 'flapping' | 'broken' | 'vanished' | 'silent';

const SPELLS: Spell[] = [
  'hot',
  'hot',
  'hovering',
  'flapping',
  'flapping',
  'broken',
  'vanished',
  'silent',
  'silent',
];
const BROKEN_VALUES = [null, -127, 85, -46.85, -45, 'ERR'];
const HABITS = ['plain', 'bursts', 'fast clock', 'garbled gas', 'bridge', 'bridge'] as const;
const PROBE_KEYS = ['front', 'middle', 'far'];

export const HIGH_LIMIT = 30;

export interface Time {
  /** What has really gone by, whatever the server's clock says. */
  elapsed: number;
  stepMs: number;
  jumpedAt: number;
  now(): number;
}

export interface House {
  id: string;
  pausedUntil: number;
}

/** Whether the farm has its mains, or else its generator. */
export type Power = 'mains' | 'generator' | 'none';

interface Heard {
  heardAt: number;
  /** How many reports in a row have come on time. */
  onTime: number;
}

export interface Probe extends Heard {
  key: string;
  use: 'alarm' | 'record' | 'outside' | 'off';
  word: 'good' | 'hot' | 'failed' | null;
  /** Its last good value was too hot, and no person has changed its use, house or mode since. */
  isHot: boolean;
  wasEverHot: boolean;
  /** The alarm that the screens showed for this excursion. */
  alarmId?: string;
}

export function createDevice(api: TestDevice, house: House, chance: Chance, time: Time) {
  const habit = chance.pick(HABITS);
  const everySteps = chance.pick([1, 1, 2, 6]);
  const paceMs = everySteps * time.stepMs;
  const count = chance.pick([1, 2, 3]);
  const keys = count === 1 ? ['temperature'] : PROBE_KEYS.slice(0, count);
  if (count > 1 && chance.is(0.4)) keys.push('outside');
  const probes = keys.map(
    (key): Probe => ({
      key,
      use: key === 'outside' ? 'outside' : 'alarm',
      word: null,
      isHot: false,
      wasEverHot: false,
      heardAt: 0,
      onTime: 0,
    }),
  );
  /** It has a battery, and contacts on the mains and the generator. */
  const watchesPower = chance.is(0.4);
  let spell: Spell = 'well';
  let afflicted = probes;
  let steps = Math.floor(chance.next() * everySteps);
  const times = new Set<string>();
  let lastSent = { clock: 0, values: {} };

  const device = {
    api,
    house,
    probes,
    heardAt: 0,
    onTime: 0,
    accepted: 0,
    /** Counts its moves. */
    placement: 0,
    /** What its contacts last said, if no person has changed its house or mode since. */
    power: null as Power | null,
    isPaused: () => time.elapsed < device.house.pausedUntil,
    /** The longest that its last word, or a probe's, may pass for the present. */
    trustedForMs: ({ onTime }: Heard) =>
      onTime > 5 ? Math.max(2.5 * paceMs, MINUTE) + 2 * MINUTE : 3 * HOUR,
    /** A person's change may end an alarm, which need not return before the next report. */
    excuse() {
      device.power = null;
      for (const probe of probes) Object.assign(probe, { isHot: false, alarmId: undefined });
    },
    live,
  };

  async function send(values: { timestamp?: number; last_seen?: number; co2?: unknown }) {
    const { accepted } = await api.send(values);
    const at = values.timestamp ?? values.last_seen;
    const { placement } = device;
    // A time that a clock repeats adds its missing sensors to the row that is there.
    if (at === undefined || !times.has(`${placement} ${at}`)) device.accepted += accepted;
    times.add(`${placement} ${at ?? time.now()}`);
  }

  /** In any order, since a sensor is known by its key alone. */
  function asFields(values: [Probe, unknown][]) {
    if (count === 1) return Object.fromEntries(values.map(([{ key }, value]) => [key, value]));
    const entries = values.map(([{ key }, temperature]) => [key, { temperature }]);
    if (entries.length === 0) return {};
    return { sensors: Object.fromEntries(chance.is(0.5) ? entries : entries.reverse()) };
  }

  async function report(temperatures: [Probe, unknown][], power: Power) {
    const values = {
      ...asFields(temperatures),
      co2: habit === 'garbled gas' && chance.is(0.2) ? 'ERR' : 600 + (steps % 97),
      ...(watchesPower && { mains: power === 'mains', generator: power === 'generator' }),
    };
    const hot = temperatures.filter(([, value]) => value !== 85 && Number(value) > HIGH_LIMIT);
    if (habit === 'fast clock' && hot.length > 0) {
      const cooler = asFields(hot.map(([probe]) => [probe, 29.9]));
      await send({ timestamp: time.now() + 40 * SECOND, ...cooler });
      await send({ timestamp: time.now(), ...values });
    } else {
      for (let left = habit === 'bursts' ? 3 : 1; left > 0; left -= 1) await send(values);
    }
    lastSent = { clock: time.now(), values };
  }

  function noteHeard(heard: Heard) {
    const isOnTime = Math.abs(time.elapsed - heard.heardAt - paceMs) < time.stepMs / 2;
    heard.onTime = isOnTime && heard.heardAt > time.jumpedAt ? heard.onTime + 1 : 0;
    heard.heardAt = time.elapsed;
  }

  /** Undefined when the probe is left out of the message. */
  function measure(probe: Probe): unknown {
    // A probe that has never worked would pass for an empty socket.
    const own = probe.word && afflicted.includes(probe) ? spell : 'well';
    if (own === 'vanished' || own === 'silent') return undefined;
    noteHeard(probe);
    if (own === 'broken') {
      probe.word = 'failed';
      return chance.pick(BROKEN_VALUES);
    }
    const hovering = chance.pick([30.1, 29.3]);
    const air = { well: 25, hot: 36, hovering, flapping: probe.word === 'hot' ? 25 : 36 }[own];
    const base = probe.key === 'outside' ? chance.pick([4, 39]) : air;
    const celsius = base + (steps % 89) / 1000 + chance.next() / 10;
    probe.word = celsius > HIGH_LIMIT ? 'hot' : 'good';
    probe.wasEverHot ||= probe.word === 'hot';
    probe.isHot = probe.word === 'hot' && probe.use === 'alarm' && !device.isPaused();
    if (!probe.isHot) probe.alarmId = undefined;
    return celsius;
  }

  function changeSpell() {
    // The probes stay the same from one trouble to the next, so some die while they are hot.
    if (spell === 'well') afflicted = chance.is(0.3) ? probes : [chance.pick(probes)];
    spell = spell === 'well' || chance.is(0.4) ? chance.pick(SPELLS) : 'well';
  }

  /** Takes one step. Says whether anything but good air happened in it. */
  async function live(isServerUp: boolean, power: Power) {
    steps += 1;
    if (chance.is(spell === 'well' ? 1 / 45 : 1 / 5)) changeSpell();
    if (steps % everySteps !== 0 || !isServerUp) return false;
    if (spell === 'silent' || (power === 'none' && !watchesPower)) {
      const canRepublish = habit === 'bridge' && device.heardAt > Math.max(time.jumpedAt, 0);
      if (canRepublish) await send({ ...lastSent.values, last_seen: lastSent.clock });
      return true;
    }
    const measured = probes.map((probe): [Probe, unknown] => [probe, measure(probe)]);
    await report(
      measured.filter(([, value]) => value !== undefined),
      power,
    );
    noteHeard(device);
    if (watchesPower) device.power = device.isPaused() ? null : power;
    return spell !== 'well' || power !== 'mains';
  }

  return device;
}

export type Device = ReturnType<typeof createDevice>;
