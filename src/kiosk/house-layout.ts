/** In em of the smallest text allowed, so that one plan serves 720p and 4K alike. */
export interface Area {
  width: number;
  height: number;
}

export interface HouseLayout {
  columns: number;
  rows: number;
  /** Houses on each page but the last, which may have fewer. */
  perPage: number;
  /** A house's four values are two by two, or in one row. */
  tileColumns: 2 | 4;
  /** A house's font size, in em. Under 1 only where not even one house fits. */
  scale: number;
  /** Whether a tile has room for its trend beside the value. */
  hasTrend: boolean;
}

export const HOUSE_GAP_EM: number = 0.75;

/** The room that house-panel.css needs for its longest words and values, at scale 1. */
const SHAPES = [
  { tileColumns: 2, width: 23.8, height: 16 },
  { tileColumns: 4, width: 46.6, height: 9.7 },
] as const;

/** How much wider than it needs a house must be for its tiles to show trends. */
const TREND_STRETCH = 1.4;

function shareOf(length: number, parts: number): number {
  return (length - HOUSE_GAP_EM * (parts - 1)) / parts;
}

function largestLayout(perPage: number, area: Area): HouseLayout {
  const layouts = SHAPES.flatMap(({ tileColumns, ...needed }) =>
    Array.from({ length: perPage }, (_, index) => {
      const columns = index + 1;
      const rows = Math.ceil(perPage / columns);
      const across = shareOf(area.width, columns) / needed.width;
      const scale = Math.min(across, shareOf(area.height, rows) / needed.height);
      const hasTrend = across >= scale * TREND_STRETCH;
      return { columns, rows, perPage, tileColumns, scale, hasTrend };
    }),
  );
  return layouts.reduce((best, layout) => (layout.scale > best.scale ? layout : best));
}

/** The fewest pages on which every text can be read, evenly filled, in the largest type. */
export function layOutHouses(count: number, area: Area): HouseLayout {
  for (let pages = 1; pages < count; pages += 1) {
    const layout = largestLayout(Math.ceil(count / pages), area);
    if (layout.scale >= 1) return layout;
  }
  return largestLayout(1, area);
}
