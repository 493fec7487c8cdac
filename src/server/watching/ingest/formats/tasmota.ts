import type { RawValues } from '../../../../domain/metrics/faults';
import { METRICS } from '../../../../domain/metrics/metrics';
import { type Decoded, type Fields, isFields, readEach } from './decoded';
import { readMetrics, statedUnit } from './fields';
import type { Names } from './names';

/** These give the temperature of a chip or a relay, or repeat another sensor's. */
const NOT_THE_AIR = /^(ESP32|ENERGY|Global)/i;

function readSensors(report: Fields, names: Names): RawValues {
  const degrees = statedUnit(report);
  const sensors: { label: string; values: RawValues }[] = [];
  for (const [label, fields] of Object.entries(report)) {
    if (!isFields(fields)) continue;
    if (NOT_THE_AIR.test(label)) names.unused.add(label);
    else sensors.push({ label, values: readMetrics(fields, names, degrees) });
  }
  // A CO2 sensor warms itself, so any other sensor's temperature and humidity come first.
  sensors.sort((a, b) => Number('co2' in a.values) - Number('co2' in b.values));

  const raw: RawValues = {};
  for (const metric of METRICS) {
    const [chosen, ...others] = sensors.filter(({ values }) => metric in values);
    if (chosen) raw[metric] = chosen.values[metric];
    for (const { label } of others) names.unused.add(`${label}.${metric}`);
  }
  return raw;
}

/** `Time` has no zone and is 1970 until the clock is set, so the arrival is the time. */
export function decodeTasmota(body: unknown, names: Names): Decoded | null {
  const report = isFields(body) && isFields(body.StatusSNS) ? body.StatusSNS : body;
  if (!isFields(report) || !('Time' in report || 'TempUnit' in report)) return null;
  if (!Object.values(report).some(isFields)) return null;
  const entries = readEach(report, () => ({ at: null, raw: readSensors(report, names) }));
  return { format: 'tasmota', entries };
}
