import type { JudgedValues } from '../metrics/faults';
import { type ByMetric, METRICS, UNITS } from '../metrics/metrics';
import type { Sensor } from '../metrics/sensors';
import { toIso } from '../time/durations';
import { farmDateOf, offsetText, type WallClock } from '../time/wall-clock';

/** Without a byte-order mark, Excel reads UTF-8 as the local code page. */
export const CSV_HEADER =
  '\ufeffDevice ID,Temperature (°C),Humidity (%),CO2 (ppm),Ammonia (ppm),Timestamp\r\n';

type CsvRow = Partial<ByMetric<number | null>> & { at: number };

export function textField(text: string): string {
  // A spreadsheet would run it as a formula, quoted or not.
  const inert = /^\s*[=+\-@＝＋－＠]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replace(/"/g, '""')}"` : inert;
}

/** A value that was not sent is blank. One that failed says so, and so imports back as failed. */
export function valueField(value: number | null | undefined): string {
  return value === null || Number.isNaN(value) ? 'failed' : String(value ?? '');
}

function timeField(at: number, clock: WallClock): string {
  return toIso(clock(at)).replace(/(\.000)?Z$/, offsetText(clock, at));
}

/** The time is the farm's. */
export function csvLine(deviceId: string, row: CsvRow, clock: WallClock): string {
  const values = METRICS.map((metric) => valueField(row[metric]));
  return `${textField(deviceId)},${values.join()},${timeField(row.at, clock)}\r\n`;
}

export const SENSOR_CSV_HEADER = '\ufeffDevice ID,Sensor,Label,Metric,Value,Unit,Timestamp\r\n';

/** A line for each value of one reading. */
export function sensorCsvLines(
  deviceId: string,
  sensors: readonly Sensor[],
  { at, values }: { at: number; values: JudgedValues },
  clock: WallClock,
): string {
  const time = timeField(at, clock);
  const lines = sensors.map(({ channel, key, label, metric }) => {
    const judged = values[channel];
    if (!judged) return '';
    const names = [deviceId, key ?? channel, label ?? ''].map(textField);
    return `${[...names, metric, valueField(judged.value), UNITS[metric], time].join()}\r\n`;
  });
  return lines.join('');
}

export function csvFileName(now: number, timeZone: string): string {
  return `sensor-data-${farmDateOf(toIso(now), timeZone)}.csv`;
}
