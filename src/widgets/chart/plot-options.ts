import {
  type ChartOptions,
  type CreatePriceLineOptions,
  CrosshairMode,
  type DeepPartial,
  TrackingModeExitMode,
} from 'lightweight-charts';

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

export function fixedOptions(interactive: boolean): DeepPartial<ChartOptions> {
  return {
    // The logo needs an inline style, which a strict CSP forbids; the footer gives the credit.
    layout: { attributionLogo: false, background: { color: 'rgba(0, 0, 0, 0)' } },
    grid: { vertLines: { visible: false } },
    rightPriceScale: {
      borderVisible: false,
      entireTextOnly: true,
      tickMarkDensity: 3.5,
      scaleMargins: { top: 0.08, bottom: 0.08 },
    },
    timeScale: {
      // The default fits only some 1,100 of up to 3,000 slots.
      minBarSpacing: 0.001,
      fixLeftEdge: true,
      fixRightEdge: true,
      lockVisibleTimeRangeOnResize: true,
      shiftVisibleRangeOnNewBar: false,
      uniformDistribution: true,
      allowBoldLabels: false,
      // A label at an edge is pushed inward by half its width.
      tickMarkMaxCharacterLength: 9,
    },
    crosshair: {
      mode: CrosshairMode.Normal,
      horzLine: { visible: false, labelVisible: false },
      // The library's would jump between the slots of the whole range.
      vertLine: { visible: false, labelVisible: false },
    },
    trackingMode: { exitMode: TrackingModeExitMode.OnTouchEnd },
    // Moving up and down belongs to the page, and the value axis always fits what is in view.
    handleScroll: interactive && { vertTouchDrag: false, mouseWheel: false },
    handleScale: interactive && { axisPressedMouseMove: false, axisDoubleClickReset: false },
  };
}

export function lookOptions(look: PlotLook): DeepPartial<ChartOptions> {
  return {
    layout: { textColor: look.color('text'), fontFamily: look.fontFamily, fontSize: look.fontPx },
    grid: { horzLines: { color: look.color('border') } },
    timeScale: { borderColor: look.color('border') },
  };
}

/** Only the label on the axis. The line itself moves with the flock's age, so we draw it. */
export function limitLineOptions(
  value: number,
  color: string,
  look: PlotLook,
): CreatePriceLineOptions {
  return {
    price: value,
    color,
    lineVisible: false,
    axisLabelTextColor: look.color('surface'),
  };
}
