import { type Area, bestGrid, GAP_EM, type Grid } from './grid';

/** The room that house-panel.css needs for its longest words and values, at scale 1. */
const SHAPES = {
  square: { width: 23.8, height: 16 },
  wide: { width: 46.4, height: 9.7 },
  line: { width: 81, height: 2.55 },
  stack: { width: 45, height: 5.6 },
} as const;

export type HouseShape = keyof typeof SHAPES;

export interface HouseLayout extends Grid {
  shape: HouseShape;
  /** Houses on each page but the last, which may have fewer. */
  perPage: number;
  /** The houses are the rows of a table, under one set of headings. */
  isTable: boolean;
  /** Whether a tile has room for its trend beside the value. */
  hasTrend: boolean;
}

const CARDS: HouseShape[] = ['square', 'wide'];
const ROWS: HouseShape[] = ['line', 'stack'];
const MAX_PAGES_OF_CARDS = 2;
const HEADINGS_EM = 1.7;
const ROW_GAP_EM = 0.25;
/** How much wider than it needs a house must be for its tiles to show trends. */
const TREND_STRETCH = 1.4;

function layoutOf(shape: HouseShape, perPage: number, area: Area): HouseLayout {
  const isTable = ROWS.includes(shape);
  const needed = SHAPES[shape];
  // A table has one column, so nothing is gained by the width that a second would need.
  const room = isTable
    ? { width: Math.min(area.width, needed.width * 1.5), height: area.height - HEADINGS_EM }
    : area;
  const grid = bestGrid(perPage, room, needed, isTable ? ROW_GAP_EM : GAP_EM);
  const hasTrend = !isTable && grid.cell.width >= needed.width * grid.scale * TREND_STRETCH;
  return { ...grid, shape, perPage, isTable, hasTrend };
}

function largestLayout(shapes: HouseShape[], perPage: number, area: Area): HouseLayout {
  return shapes
    .map((shape) => layoutOf(shape, perPage, area))
    .reduce((best, layout) => (layout.scale > best.scale ? layout : best));
}

/**
 * The fewest pages on which every text can be read, evenly filled, in the largest type: cards for a
 * few houses, and a table for many.
 */
export function layOutHouses(count: number, area: Area): HouseLayout {
  const fewestPages = (shapes: HouseShape[], mostPages: number): HouseLayout | undefined => {
    for (let pages = 1; pages <= mostPages; pages += 1) {
      const layout = largestLayout(shapes, Math.ceil(count / pages), area);
      if (layout.scale >= 1) return layout;
    }
  };
  return (
    fewestPages(CARDS, MAX_PAGES_OF_CARDS) ??
    fewestPages([...CARDS, ...ROWS], count) ??
    largestLayout(CARDS, 1, area)
  );
}
