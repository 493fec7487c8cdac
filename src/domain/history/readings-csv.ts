import { type ByMetric, METRICS } from '../metrics/metrics';
import { toIso } from '../time/durations';
import { farmDateOf, offsetText, type WallClock } from '../time/wall-clock';

/** Without a byte-order mark, Excel reads UTF-8 as the local code page. */
export const CSV_HEADER =
  '\ufeffDevice ID,Temperature (°C),Humidity (%),CO2 (ppm),Ammonia (ppm),Timestamp\r\n';

type CsvRow = Partial<ByMetric<number | null>> & { at: number };

function textField(text: string): string {
  // A spreadsheet would run it as a formula, quoted or not.
  const inert = /^\s*[=+\-@＝＋－＠]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replace(/"/g, '""')}"` : inert;
}

/** A value that was not sent is blank. One that failed says so, and so imports back as failed. */
export function valueField(value: number | null | undefined): string {
  return value === null || Number.isNaN(value) ? 'failed' : String(value ?? '');
}

/** The time is the farm's. */
export function csvLine(deviceId: string, row: CsvRow, clock: WallClock): string {
  const values = METRICS.map((metric) => valueField(row[metric]));
  const time = toIso(clock(row.at)).replace(/(\.000)?Z$/, offsetText(clock, row.at));
  return `${textField(deviceId)},${values.join()},${time}\r\n`;
}

export function csvFileName(now: number, timeZone: string): string {
  return `sensor-data-${farmDateOf(toIso(now), timeZone)}.csv`;
}
