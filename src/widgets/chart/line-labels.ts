import type { Theme } from '../../ui/theme';
import type { ShownChart } from './use-chart-data';

/** No red, amber or green: on an all-device chart a colour names a house and does not judge it. */
const HUES = [205, 275, 175, 322, 238, 52];
const LIGHTNESSES: Record<Theme, number[]> = { light: [40, 62, 24], dark: [66, 46, 84] };

export interface LineLabel {
  deviceId: string;
  name: string;
  /** Absent on a chart of one device, whose line is coloured by its limits. */
  color?: string;
}

function colorAt(place: number, theme: Theme): string {
  const lightnesses = LIGHTNESSES[theme];
  const lightness = lightnesses[Math.floor(place / HUES.length) % lightnesses.length];
  return `hsl(${HUES[place % HUES.length]}, 68%, ${lightness}%)`;
}

/** In the farm's order. A colour follows a device's place there, so all four charts agree. */
export function labelLines({ plot, devices, device }: ShownChart, theme: Theme): LineLabel[] {
  const drawn = plot.lines.map((line) => line.deviceId);
  const names = new Map(devices.map((known) => [known.device_id, known.device_name]));
  return [...new Set([...names.keys(), ...drawn])]
    .map((deviceId, place) => ({
      deviceId,
      name: names.get(deviceId) || deviceId,
      color: device ? undefined : colorAt(place, theme),
    }))
    .filter((label) => drawn.includes(label.deviceId));
}
