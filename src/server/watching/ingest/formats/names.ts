import type { Problem, ProblemCode } from '../../../../domain/devices/senders';
import { findUnit, readMetricName, type Unit } from '../../../../domain/metrics/metric-names';
import { type AnyMetric, isAnyMetric } from '../../../../domain/metrics/metrics';
import { anyWord, plainWords } from '../../../../domain/text/plain-words';
import { MAX_NAMES, Unusable } from './problems';

interface Meaning {
  metric: AnyMetric;
  unit?: Unit;
  /** False where more follows, as in `temp_interval`: among a message's fields, that is a setting. */
  endsInMetric: boolean;
}

/** Looks each of one message's names up once, and remembers those that were left unused. */
export interface Names {
  meaningOf(name: string): Meaning | null;
  unused: Set<string>;
  /** Records a fault that cost one value or a time, and not its reading. */
  note(code: ProblemCode, detail: string): void;
  /** The first of each kind. */
  notes: Map<ProblemCode, Problem>;
}

/** What may follow a metric's name and leave it a measurement: a unit, a number, a chip. */
const HARMLESS_ENDING = anyWord(`
  [cfk°%]|deg[cf]?|celsius|fahrenheit|kelvin|pp[mb]|pct|percent|\\d+
  value|val|level|reading|concentration|avg|air|in|inside|indoor|(sht|dht|aht|scd|bme|ds)\\w*`);
const ABOUT_THE_DEVICE = anyWord('internal|device|mcu|pcb|esp\\d*|last|previous|has|enabled?');

function readName(name: string): Meaning | null {
  const { metric, byUnitAlone } = readMetricName(name) ?? {};
  if (!metric || byUnitAlone) return null;
  const words = plainWords(name).split(' ');
  const last = words.findLastIndex((word) => !HARMLESS_ENDING.test(word));
  const before = words.slice(0, last).join(' ');
  // `internal_temperature` is the chip's, but `esp32_scd41_temperature` is the air's.
  if (ABOUT_THE_DEVICE.test(words[last - 1] ?? '')) return null;
  const ending = words.slice(last).join(' ');
  const endsInMetric = readMetricName(ending) !== null || readMetricName(before) === null;
  // Only the ending can give the unit: `house_f_temperature` is in Celsius.
  return { metric, endsInMetric, unit: endsInMetric ? findUnit(metric, ending) : undefined };
}

export function createNames(): Names {
  const known = new Map<string, Meaning | null>();

  function meaningOf(name: string): Meaning | null {
    if (isAnyMetric(name)) return { metric: name, endsInMetric: true };
    if (!known.has(name)) {
      if (known.size >= MAX_NAMES) throw new Unusable('too_many_names', undefined, 'message');
      known.set(name, readName(name));
    }
    return known.get(name) ?? null;
  }

  const notes: Names['notes'] = new Map();
  function note(code: ProblemCode, detail: string): void {
    if (!notes.has(code)) notes.set(code, new Unusable(code, detail).problem);
  }

  return { meaningOf, unused: new Set(), note, notes };
}
