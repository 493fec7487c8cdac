import { type Decoded, type Fields, isFields, readEach, type SentValue } from './decoded';
import { readPart, statedUnit } from './fields';
import type { Names } from './names';

/** These give the temperature of a chip or a relay, or repeat another sensor's. */
const NOT_THE_AIR = /^(ESP32|ENERGY|Global)/i;

/** Probes are numbered in the order in which they were found, so only their `Id` is stable. */
function readSensors(report: Fields, names: Names): SentValue[] {
  return Object.entries(report).flatMap(([block, fields]) => {
    if (!isFields(fields)) return [];
    if (NOT_THE_AIR.test(block)) {
      names.unused.add(block);
      return [];
    }
    const { Id: id, ...rest } = fields;
    const values = readPart(typeof id === 'string' ? id : block, rest, names, statedUnit(report));
    // A CO2 sensor warms itself, and `ANALOG` is often the relay's own heat.
    const isWarm = block === 'ANALOG' || values.some(({ metric }) => metric === 'co2');
    return values.map((sent) =>
      isWarm && sent.metric !== 'co2' ? { ...sent, use: 'record' } : sent,
    );
  });
}

/** `Time` has no zone and is 1970 until the clock is set, so the arrival is the time. */
export function decodeTasmota(body: unknown, names: Names): Decoded | null {
  const report = isFields(body) && isFields(body.StatusSNS) ? body.StatusSNS : body;
  if (!isFields(report) || !('Time' in report || 'TempUnit' in report)) return null;
  if (!Object.values(report).some(isFields)) return null;
  const entries = readEach(report, () => ({ at: null, values: readSensors(report, names) }));
  return { format: 'tasmota', entries };
}
