import type { Summary } from '../../domain/api/summary';
import type { SlideKind } from '../../domain/codes/displays';
import { housesOf, type ShownHouse } from '../../domain/condition/shown-house';
import { shownAlarms } from '../../domain/condition/urgency';
import { METRICS, type Metric } from '../../domain/metrics/metrics';
import { pageCount } from '../../domain/text/pages';
import { ALARM_CELL, type Area, capacityOf } from './grid';
import { layOutHouses } from './house-layout';

export interface Slide {
  /** The same for as long as it shows the same thing. */
  key: string;
  kind: SlideKind | 'take-over';
  /** Its place among the slides of its kind, from 0. */
  page: number;
  pages: number;
  device?: ShownHouse;
}

export const FIRST_SLIDE: Slide = { key: 'houses/0', kind: 'houses', page: 0, pages: 1 };

export function chartedMetrics(device: ShownHouse): Metric[] {
  return METRICS.filter((metric) => device[metric] !== undefined);
}

function paged(kind: SlideKind, items: number, perPage: number): Slide[] {
  const pages = pageCount(items, perPage);
  return Array.from({ length: pages }, (_, page) => ({
    key: `${kind}/${page}`,
    kind,
    page,
    pages,
  }));
}

function perHouse(kind: SlideKind, devices: ShownHouse[]): Slide[] {
  const pages = devices.length;
  return devices.map((device, page) => ({
    key: `${kind}/${device.house_id}`,
    kind,
    page,
    pages,
    device,
  }));
}

/** One round. A slide with nothing to show is left out, unless it is the only one asked for. */
export function planSlides(kinds: readonly SlideKind[], summary: Summary, area: Area): Slide[] {
  const devices = housesOf(summary);
  if (devices.length === 0) return [FIRST_SLIDE];
  const alarms = shownAlarms(summary.alarms, devices).length;
  const plans: Record<SlideKind, () => Slide[]> = {
    houses: () => paged('houses', devices.length, layOutHouses(devices.length, area).perPage),
    house: () => perHouse('house', devices),
    charts: () =>
      perHouse(
        'charts',
        devices.filter((device) => chartedMetrics(device).length > 0),
      ),
    alarms: () =>
      alarms > 0 || kinds.length === 1 ? paged('alarms', alarms, capacityOf(area, ALARM_CELL)) : [],
    health: () => paged('health', 1, 1),
  };
  // A newer server may name a kind that this release does not know.
  const slides = kinds.flatMap((kind) => plans[kind]?.() ?? []);
  return slides.length > 0 ? slides : plans.houses();
}
