import type { Summary } from '../../domain/api/summary';
import { type SlideKind, WALL_SLIDE_KINDS } from '../../domain/codes/displays';
import { housesOf, type ShownHouse } from '../../domain/condition/shown-house';
import { isInTrouble, shownAlarms, worstFirst } from '../../domain/condition/urgency';
import { METRICS, type Metric } from '../../domain/metrics/metrics';
import { pageCount } from '../../domain/text/pages';
import { capacityOf } from '../../widgets/tiles/grid';
import { ALARM_CELL, type Room } from './room';

export interface Slide {
  /** The same for as long as it shows the same thing. */
  key: string;
  kind: SlideKind | 'take-over';
  /** Its place among the slides of its kind, from 0. */
  page: number;
  pages: number;
  house?: ShownHouse;
}

export const FIRST_SLIDE: Slide = { key: 'houses/0', kind: 'houses', page: 0, pages: 1 };

export function chartedMetrics(house: ShownHouse): Metric[] {
  return METRICS.filter((metric) => house[metric] !== undefined);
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

function perHouse(kind: SlideKind, houses: ShownHouse[]): Slide[] {
  const pages = houses.length;
  return houses.map((house, page) => ({
    key: `${kind}/${house.house_id}`,
    kind,
    page,
    pages,
    house,
  }));
}

const isTroubled = ({ house }: Slide): boolean => house !== undefined && isInTrouble(house);

/** The houses' own slides change places, so that all those of houses in trouble come first. */
function troubleFirst(slides: Slide[]): Slide[] {
  const own = slides.filter(({ house }) => house);
  const queue = [...own.filter(isTroubled), ...own.filter((slide) => !isTroubled(slide))];
  return slides.map((slide) => (slide.house && queue.shift()) || slide);
}

const MAX_SLIDES_AWAY = 2;

/** Brings the overview back, a page at a time, so that it is at least every third slide. */
function withReturns(slides: Slide[]): Slide[] {
  const overviews = slides.filter(({ kind }) => kind === 'houses');
  const round: Slide[] = [];
  let [away, returns] = [0, 0];
  function comeBack(): void {
    const overview = overviews[returns % overviews.length];
    if (overview) round.push({ ...overview, key: `houses/again/${returns}` });
    [away, returns] = [0, returns + 1];
  }
  for (const slide of slides) {
    if (slide.kind !== 'houses' && away === MAX_SLIDES_AWAY) comeBack();
    away = slide.kind === 'houses' ? 0 : away + 1;
    round.push(slide);
  }
  if (away + round.findIndex(({ kind }) => kind === 'houses') > MAX_SLIDES_AWAY) comeBack();
  return round;
}

/** One round. A slide with nothing to show is left out, unless it is the only one asked for. */
export function planSlides(kinds: readonly SlideKind[], summary: Summary, room: Room): Slide[] {
  const houses = worstFirst(housesOf(summary));
  const { office } = room;
  if (houses.length === 0 && !office) return [FIRST_SLIDE];
  const alarms = shownAlarms(summary.alarms, houses).length;
  const alarmsAPage = capacityOf(room.slide, ALARM_CELL, room.zoom);
  const plans: Record<SlideKind, () => Slide[]> = {
    houses: () =>
      office
        ? paged('houses', office.pages, 1)
        : paged('houses', houses.length, room.overview.perPage),
    house: () => perHouse('house', houses),
    charts: () =>
      perHouse(
        'charts',
        houses.filter((house) => chartedMetrics(house).length > 0),
      ),
    alarms: () => (alarms > 0 || kinds.length === 1 ? paged('alarms', alarms, alarmsAPage) : []),
    health: () => paged('health', 1, 1),
  };
  const offered = kinds.filter((kind) => !office || WALL_SLIDE_KINDS.includes(kind));
  // A newer server may name a kind that this release does not know.
  const slides = offered.flatMap((kind) => plans[kind]?.() ?? []);
  return slides.length > 0 ? withReturns(troubleFirst(slides)) : plans.houses();
}
