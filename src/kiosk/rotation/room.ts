/** How the wall's room is shared. Lengths are in em of its smallest text. */
import type { DisplaySettings } from '../../domain/api/displays';
import type { Summary } from '../../domain/api/summary';
import { housesOf } from '../../domain/condition/shown-house';
import { farmsIn } from '../../store/overview-client';
import { type Area, GAP_EM } from '../../widgets/tiles/grid';
import { layOutTiles, type TileLayout } from '../../widgets/tiles/tile-layout';
import { layOutOffice, type OfficeLayout } from './office-layout';

/**
 * A larger text size leaves every box as it is, lets text grow inside its box, and puts fewer
 * things on a page. So nothing gets smaller. These are powers of the step of `Fit`.
 */
export const ZOOMS: Record<DisplaySettings['text_size'], number> = {
  normal: 1,
  large: 1.05 ** 3,
  largest: 1.05 ** 6,
};

/** The room that the longest content needs. */
export const ALARM_CELL: Area = { width: 35, height: 11.4 };
export const HEALTH_CELL: Area = { width: 35, height: 16.5 };

const STRIP_GAP_EM = 0.25;
/** A strip's tile with a temperature under its name, and one with only the name. */
const TALL_TILE: Area = { width: 6.2, height: 3 };
const FLAT_TILE: Area = { width: 3.7, height: 1.6 };
const LETTER_EM = 0.62;
const BESIDE_NAME_EM = 1.5;

export interface StripLayout {
  columns: number;
  gap: number;
  height: number;
  hasValues: boolean;
  maxName: number;
}

function layOutStrip(count: number, width: number): StripLayout {
  const across = (tile: Area): number => Math.floor(width / (tile.width + STRIP_GAP_EM));
  const hasValues = count <= across(TALL_TILE);
  const rows = hasValues ? 1 : Math.ceil(count / across(FLAT_TILE));
  const columns = Math.max(1, Math.ceil(count / rows));
  return {
    columns,
    gap: STRIP_GAP_EM,
    height: rows * ((hasValues ? TALL_TILE : FLAT_TILE).height + STRIP_GAP_EM) - STRIP_GAP_EM,
    hasValues,
    maxName: Math.floor((width / columns - STRIP_GAP_EM - BESIDE_NAME_EM) / LETTER_EM),
  };
}

export interface Room {
  overview: TileLayout;
  strip: StripLayout;
  /** What the strip leaves for a slide. */
  slide: Area;
  zoom: number;
  /** Set on an office wall, which has no strip. */
  office?: OfficeLayout;
}

export function shareRoom(area: Area, houses: number, zoom: number): Room {
  const strip = layOutStrip(houses, area.width);
  const slide = { width: area.width, height: area.height - strip.height - GAP_EM };
  return { overview: layOutTiles(houses, area, slide, zoom), strip, slide, zoom };
}

export function roomFor(summary: Summary, area: Area, zoom: number): Room {
  const farms = farmsIn(summary);
  if (!farms) return shareRoom(area, housesOf(summary).length, zoom);
  return { ...shareRoom(area, 1, zoom), slide: area, office: layOutOffice(farms, area, zoom) };
}
