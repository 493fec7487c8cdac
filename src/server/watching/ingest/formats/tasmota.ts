import { isOutsideKey, type Unit } from '../../../../domain/metrics/metric-names';
import { factsOf } from '../../../../domain/metrics/metrics';
import { type Decoded, type Fields, isFields, readEach, type SentValue, talkOr } from './decoded';
import { readInfo, readMetrics, statedUnit } from './fields';
import { isWarmedMetric, type Names } from './names';
import { readUnknown, toKey } from './values';

/** These give the temperature of a chip or a relay, or repeat another sensor's. */
const NOT_THE_AIR = /^(ESP32|ENERGY|Global)/i;
const ZIGBEE_ADDRESS = /^0x[\da-f]{4}$/i;

/** Probes are numbered in the order in which they were found, so only their `Id` is stable. */
function readBlock(block: string, fields: Fields, names: Names, degrees?: Unit): SentValue[] {
  if (NOT_THE_AIR.test(block)) return readUnknown(block, fields, names, degrees);
  const { Id: id, ...rest } = fields;
  const part = typeof id === 'string' && id !== '' ? id : block;
  const values = readMetrics(rest, names, { part, degrees });
  const hasGas = values.some(({ metric }) => metric === 'co2');
  return values.map((sent) =>
    hasGas && isWarmedMetric(sent.metric) ? { ...sent, use: 'record' } : sent,
  );
}

function readReport(report: Fields, names: Names): SentValue[] {
  const degrees = statedUnit(report);
  return Object.entries(report).flatMap(([name, sent]) =>
    isFields(sent)
      ? readBlock(name, sent, names, degrees)
      : readMetrics({ [name]: sent }, names, { degrees }),
  );
}

const isZigbeeDevice = (sent: unknown): sent is Fields =>
  isFields(sent) && typeof sent.Device === 'string' && ZIGBEE_ADDRESS.test(sent.Device);

/** The bridge's sensors are known by their addresses, which outlast a new name, and are in °C. */
function decodeZigbee(devices: Fields, names: Names): Decoded {
  const batteries = new Map<string, number>();
  const values = Object.entries(devices).flatMap(([block, sent]) => {
    if (!isFields(sent)) return [];
    const { Device, Name, Endpoint, LinkQuality, ...fields } = sent;
    const address = toKey(typeof Device === 'string' ? Device : block);
    const part = typeof Endpoint === 'number' && Endpoint > 1 ? `${address} ${Endpoint}` : address;
    const battery = readInfo(fields)?.battery;
    if (battery !== undefined) batteries.set(address, battery);
    const isOutside = isOutsideKey(toKey(typeof Name === 'string' ? Name : block));
    return readMetrics(fields, names, { part, degrees: 'C' }).map((each): SentValue => {
      return isOutside && factsOf(each.metric).kind === 'gauge'
        ? { ...each, use: 'outside' }
        : each;
    });
  });
  return { ...talkOr('tasmota', { values }), batteries, origin: null };
}

/** `Time` has no zone and is 1970 until the clock is set, so the arrival is the time. */
export function decodeTasmota(
  body: unknown,
  names: Names,
  _: number,
  topic?: string,
): Decoded | null {
  const report = isFields(body) && isFields(body.StatusSNS) ? body.StatusSNS : body;
  if (!isFields(report) || 'sensors' in report) return null;
  if (isFields(report.ZbReceived)) return decodeZigbee(report.ZbReceived, names);
  if (Object.values(report).some(isZigbeeDevice)) return decodeZigbee(report, names);
  if (!('Time' in report || 'TempUnit' in report)) return null;
  if (!Object.values(report).some(isFields)) return null;
  const entries = readEach(report, () => ({ at: null, values: readReport(report, names) }));
  // `tele/barn/SENSOR` and `stat/barn/STATUS10` are one box.
  const origin = topic?.replace(/(^|\/)(tele|stat)(?=\/)/, '').replace(/^\/|\/[^/]*$/g, '');
  return { format: 'tasmota', entries, origin };
}
