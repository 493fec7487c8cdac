const COLOR_TOKENS = {
  normal: '--_ok',
  warning: '--_warn',
  high: '--_high',
  low: '--_low',
  unknown: '--_unknown',
  surface: '--_surface',
  border: '--_border',
  text: '--_text-muted',
} as const;

/** What the canvas needs of the page's styles. */
export interface PlotLook {
  color(name: keyof typeof COLOR_TOKENS): string;
  fontFamily: string;
  fontPx: number;
}

/** A partner may set any CSS colour, and the library throws on all but rgb(). */
function toRgb(scratch: CanvasRenderingContext2D, color: string): string {
  scratch.clearRect(0, 0, 1, 1);
  scratch.fillStyle = 'gray';
  scratch.fillStyle = color;
  scratch.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha = 255] = scratch.getImageData(0, 0, 1, 1).data;
  return `rgba(${red}, ${green}, ${blue}, ${(alpha / 255).toFixed(2)})`;
}

export function readPlotLook(element: HTMLElement): PlotLook {
  const style = getComputedStyle(element);
  const scratch = document.createElement('canvas').getContext('2d', { willReadFrequently: true });
  const colors = new Map(
    Object.entries(COLOR_TOKENS).map(([name, token]) => {
      const color = style.getPropertyValue(token).trim();
      return [name, scratch ? toRgb(scratch, color) : color];
    }),
  );
  return {
    color: (name) => colors.get(name) ?? 'gray',
    fontFamily: style.fontFamily,
    fontPx: Math.round(Number.parseFloat(style.fontSize)) || 12,
  };
}
