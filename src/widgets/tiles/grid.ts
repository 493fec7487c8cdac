import type { CSSProperties } from 'react';

/** In em of the screen's smallest text, so that one plan serves 720p and 4K alike. */
export interface Area {
  width: number;
  height: number;
}

export interface Grid {
  columns: number;
  rows: number;
  gap: number;
  cell: Area;
  /** How many times over a cell holds what it needs. */
  scale: number;
}

export const GAP_EM: number = 0.6;

/** How many cells of `zoom` times this size fit. */
export function capacityOf(area: Area, cell: Area, zoom: number): number {
  const along = (side: keyof Area): number =>
    Math.max(1, Math.floor((area[side] + GAP_EM) / (cell[side] * zoom + GAP_EM)));
  return along('width') * along('height');
}

/** The grid in which `count` things that each need `needed` come out largest. */
export function bestGrid(count: number, area: Area, needed: Area, gap: number = GAP_EM): Grid {
  const share = (length: number, parts: number): number => (length - gap * (parts - 1)) / parts;
  const grids = Array.from({ length: Math.max(1, count) }, (_, index) => {
    const columns = index + 1;
    const rows = Math.max(1, Math.ceil(count / columns));
    const cell = { width: share(area.width, columns), height: share(area.height, rows) };
    const scale = Math.min(cell.width / needed.width, cell.height / needed.height);
    return { columns, rows, gap, cell, scale };
  });
  return grids.reduce((best, grid) => (grid.scale > best.scale ? grid : best));
}

export function gridStyle({ columns, rows, gap }: Grid): CSSProperties {
  return {
    gap: `${gap}em`,
    gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
    gridTemplateRows: `repeat(${rows}, minmax(0, 1fr))`,
  };
}
