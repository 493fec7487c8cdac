import { randomInt } from 'node:crypto';
import type { RawValues } from '../../../domain/metrics/faults';
import { METRICS, UNITS } from '../../../domain/metrics/metrics';
import { readLog } from '../../../logs/read-log';
import { runDevice, type Sensors, type Values } from '../client/simulated-device';
import { createClimate } from '../demo/climate';
import { describeProblem } from './log-report';
import { openLog } from './open-log';
import { counted, report, say, stopSignal } from './output';
import type { Flags } from './read-setting';
import { deviceAccess, simulateSettings } from './settings';

/** A flock of this age lives inside a new device's default limits. */
const FLOCK_AGE_DAYS = 12;
const FRESH_AIR = 2;
const SEEDS = 1000;

function madeUpSensors(): Sensors {
  const climate = createClimate({
    seed: randomInt(SEEDS),
    preset: 'ross',
    ageDays: FLOCK_AGE_DAYS,
    ventilation: FRESH_AIR,
  });
  return { read: climate };
}

async function* loggedValues(file: string): AsyncGenerator<Values, undefined> {
  const plan = await openLog(file, {}, { ignoreTimes: true });
  for await (const batch of readLog(plan, (problem) => report(describeProblem(problem)))) {
    for (const { values, sensors } of batch) yield { ...values, sensors };
  }
}

function replayedSensors(file: string): Sensors {
  const rows = loggedValues(file);
  return { read: async () => (await rows.next()).value ?? 'finished' };
}

function describeValues(values: RawValues): string {
  return METRICS.filter((metric) => values[metric] !== undefined)
    .map((metric) => {
      const value = values[metric];
      return value === null ? `${metric} failed` : `${metric} ${value} ${UNITS[metric]}`;
    })
    .join(', ');
}

export async function simulate(flags: Flags): Promise<void> {
  const access = deviceAccess(flags);
  const { file, everyMs } = simulateSettings(flags);
  const { sent, unsent } = await runDevice({
    access,
    everyMs,
    sensors: file === undefined ? madeUpSensors() : replayedSensors(file),
    signal: stopSignal(),
    onNews: say,
    onSent: (reading) => {
      const probes = Object.entries(reading.sensors ?? {});
      const parts = probes.map(([key, values]) => `${key}: ${describeValues(values)}`);
      say(
        `${reading.timestamp}  ${[describeValues(reading), ...parts].filter(Boolean).join('; ')}`,
      );
    },
  });
  say(`Sent ${counted(sent, 'reading')}.`);
  if (unsent > 0) throw new Error(`Stopped with ${counted(unsent, 'reading')} not sent.`);
}
