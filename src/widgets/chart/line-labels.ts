import type { Theme } from '../../ui/theme';
import { OUTSIDE_LINE } from './house-plot';
import type { ShownChart } from './use-chart-data';

/**
 * No red, amber or green: on an all-device chart a colour names a house and does not judge it. That
 * leaves few hues, so neighbours differ in lightness too. The first six are furthest apart.
 */
export const LINE_COLORS: Record<Theme, string[]> = {
  light: '27e 72a 099 e4a 871 234 367 22d 97a b2d 118 615 a27 551'.split(' '),
  dark: '49f b5e 3dc f9c cb4 eef 774 66a c28 a8b ee8 2aa abe 992'.split(' '),
};

/** A grey that shows on both themes. */
const OUTSIDE_COLOR = '#89939a';

export interface LineLabel {
  lineId: string;
  name: string;
  /** Absent on a chart of one device, whose line is coloured by its limits. */
  color?: string;
}

function colorAt(place: number, theme: Theme): string {
  const colors = LINE_COLORS[theme];
  return `#${colors[place % colors.length]}`;
}

/** In the farm's order. A colour follows a device's place there, so all four charts agree. */
export function labelLines({ plot, devices, house }: ShownChart, theme: Theme): LineLabel[] {
  const named = plot.lines.flatMap(({ lineId, name }) =>
    name === undefined ? [] : { lineId, name },
  );
  const own = named.filter(({ lineId }) => lineId !== OUTSIDE_LINE);
  if (named.length > 0) {
    return named.map((label) => {
      if (label.lineId === OUTSIDE_LINE) return { ...label, color: OUTSIDE_COLOR };
      return house && own.length === 1
        ? label
        : { ...label, color: colorAt(own.indexOf(label), theme) };
    });
  }
  const drawn = plot.lines.map((line) => line.lineId);
  const names = new Map(devices.map((known) => [known.device_id, known.device_name]));
  return [...new Set([...names.keys(), ...drawn])]
    .map((lineId, place) => ({
      lineId,
      name: names.get(lineId) || lineId,
      color: house ? undefined : colorAt(place, theme),
    }))
    .filter((label) => drawn.includes(label.lineId));
}
