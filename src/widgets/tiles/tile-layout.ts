import { type Area, bestGrid, type Grid } from './grid';
import type { TileSize } from './tile';

/** The room that tile.css needs, at scale 1. */
const SIZES: Record<TileSize, Area> = {
  full: { width: 14, height: 10 },
  compact: { width: 7.6, height: 6.8 },
};

/** Under this, a full tile's smallest line could not be read. */
const MIN_FULL_SCALE = 1.1;
const GAP_EM = 0.4;
const MAX_FULL_NAME = 28;
const LETTER_EM = 0.62;
/** A compact tile's padding and icon. */
const BESIDE_NAME_EM = 2.1;

export interface TileLayout extends Grid {
  size: TileSize;
  /** Tiles on each page but the last, which may have fewer. */
  perPage: number;
  /** The letters that a name may have. */
  maxName: number;
}

function onOnePage(perPage: number, area: Area): TileLayout {
  const full = bestGrid(perPage, area, SIZES.full, GAP_EM);
  if (full.scale >= MIN_FULL_SCALE) {
    return { ...full, size: 'full', perPage, maxName: MAX_FULL_NAME };
  }
  const compact = bestGrid(perPage, area, SIZES.compact, GAP_EM);
  const maxName = Math.floor((compact.cell.width - BESIDE_NAME_EM) / LETTER_EM);
  return { ...compact, size: 'compact', perPage, maxName };
}

/** The fewest pages, evenly filled, on which a tile is at least `zoom` times its least size. */
export function layOutTiles(count: number, area: Area, pagedArea: Area, zoom: number): TileLayout {
  for (let pages = 1; ; pages += 1) {
    const layout = onOnePage(Math.ceil(count / pages), pages > 1 ? pagedArea : area);
    if (layout.size === 'full' || layout.scale >= zoom || pages >= count) return layout;
  }
}
