import type { Locator } from '@playwright/test';

export interface ChartInk {
  /** For each column of pixels, left to right, whether any of the line is green there. */
  greenColumns: boolean[];
  /** The values at the top and the bottom of all that is drawn in each colour. */
  green: { min: number; max: number };
  red: { min: number; max: number };
}

/** Reads a chart's pixels as a person would: against its two dashed limit lines. */
export function readInk(chart: Locator, limits: { low: number; high: number }): Promise<ChartInk> {
  return chart
    .locator('canvas')
    .first()
    .evaluate((canvas: HTMLCanvasElement, { low, high }) => {
      const { width, height } = canvas;
      const copy = new OffscreenCanvas(width, height).getContext('2d');
      copy?.drawImage(canvas, 0, 0);
      const pixels = copy?.getImageData(0, 0, width, height).data ?? [];
      const rows = [0, 1, 2].map(() => new Array<number>(height).fill(0));
      const greenColumns = new Array<boolean>(width).fill(false);
      for (let pixel = 0; pixel < width * height; pixel += 1) {
        const [red, green, blue, alpha] = pixels.slice(pixel * 4, pixel * 4 + 4);
        const [strongest, second] = [red, green, blue].sort((a, b) => b - a);
        if (alpha < 30 || strongest - second < 25) continue;
        const channel = [red, green, blue].indexOf(strongest);
        rows[channel][Math.floor(pixel / width)] += 1;
        if (channel === 1) greenColumns[pixel % width] = true;
      }

      const [highRow, , lowRow] = rows.map((counts) => counts.indexOf(Math.max(...counts)));
      const valueAt = (row: number) => high + ((row - highRow) * (low - high)) / (lowRow - highRow);
      const [red, green] = rows.map((counts) => ({
        max: valueAt(counts.findIndex(Boolean)),
        min: valueAt(counts.findLastIndex(Boolean)),
      }));
      return { greenColumns, green, red };
    }, limits);
}

/** The stretches with no line, as fractions of the width. */
export function blankStretches({ greenColumns }: ChartInk): { from: number; to: number }[] {
  const text = greenColumns.map((inked) => (inked ? '#' : ' ')).join('');
  return [...text.matchAll(/ +/g)].map(({ 0: blank, index }) => ({
    from: index / text.length,
    to: (index + blank.length) / text.length,
  }));
}
