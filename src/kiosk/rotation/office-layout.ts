/** How an office wall's farms share the screen. Lengths are in em of its smallest text. */
import type { OverviewFarm } from '../../domain/api/overview';
import { needsALook } from '../../domain/codes/standings';
import { pageCount } from '../../domain/text/pages';
import { type Area, bestGrid, capacityOf, GAP_EM, type Grid } from '../../widgets/tiles/grid';

const TILE: Area = { width: 15.5, height: 11 };
const MAX_TILE_SCALE = 1.7;
/** A farm's name alone: the least room, and the room at which its letters may grow. */
const LEAST_CHIP: Area = { width: 4, height: 1.4 };
const CHIP: Area = { width: 6.5, height: 1.5 };
const CHIP_GAP_EM = 0.2;
const MAX_CHIP_SCALE = 1.6;
const LETTER_EM = 0.58;
const BESIDE_NAME_EM = 1.5;

interface Part extends Grid {
  perPage: number;
}

export interface OfficeLayout {
  /** For every farm while all fit, and otherwise for those in trouble. */
  tiles: Part | null;
  /** Every farm by name, under the tiles. */
  chips: (Part & { height: number; maxName: number }) | null;
  pages: number;
}

function layOutTiles(count: number, area: Area, zoom: number): Part {
  const perPage = Math.min(count, capacityOf(area, TILE, zoom));
  const grid = bestGrid(perPage, area, TILE);
  return { ...grid, perPage, scale: Math.min(grid.scale, MAX_TILE_SCALE) };
}

export function layOutOffice(
  farms: readonly OverviewFarm[],
  area: Area,
  zoom: number,
): OfficeLayout {
  const count = farms.length;
  if (count <= capacityOf(area, TILE, zoom)) {
    return { tiles: count > 0 ? layOutTiles(count, area, zoom) : null, chips: null, pages: 1 };
  }
  const along = (length: number, side: keyof Area): number =>
    Math.max(1, Math.floor((length + CHIP_GAP_EM) / (LEAST_CHIP[side] * zoom + CHIP_GAP_EM)));
  const troubled = farms.filter(needsALook).length;
  const rowHeight = TILE.height * zoom + GAP_EM;
  const across = capacityOf({ ...area, height: 0 }, TILE, zoom);
  const leastChips =
    Math.ceil(count / along(area.width, 'width')) * (LEAST_CHIP.height * zoom + CHIP_GAP_EM);
  const rowsFree = Math.max(1, Math.floor((area.height - leastChips) / rowHeight));
  const rows = Math.min(Math.ceil(troubled / across), rowsFree);
  // A little more than the least, so that rounding loses no row.
  const tileArea = { ...area, height: rows * rowHeight - GAP_EM / 2 };
  const tiles = rows > 0 ? layOutTiles(troubled, tileArea, zoom) : null;

  const height = tiles ? area.height - tileArea.height - GAP_EM : area.height;
  const [columns, chipRows] = [along(area.width, 'width'), along(height, 'height')];
  const perPage = Math.ceil(count / pageCount(count, columns * chipRows));
  const best = bestGrid(perPage, { ...area, height }, CHIP, CHIP_GAP_EM);
  const grid =
    best.rows <= chipRows
      ? best
      : { ...best, rows: chipRows, columns: Math.ceil(perPage / chipRows) };
  const scale = Math.min(Math.max(grid.scale, zoom), MAX_CHIP_SCALE);
  const width = area.width / grid.columns - CHIP_GAP_EM;
  const maxName = Math.floor((width / scale - BESIDE_NAME_EM) / LETTER_EM);
  return {
    tiles,
    chips: { ...grid, scale, perPage, height, maxName },
    pages: Math.max(pageCount(count, perPage), tiles ? pageCount(troubled, tiles.perPage) : 1),
  };
}
