import { type Grid, slotOfTime, timeOfSlot } from './plot-data';

const MIN_SLOTS = 8;

/** In slots. */
export interface View {
  from: number;
  to: number;
}

/** The view of `span` slots from `from`, moved or cut so that it lies on the grid. */
function fitted(from: number, span: number, grid: Grid): View {
  const last = grid.slots - 1;
  const kept = Math.min(Math.max(span, MIN_SLOTS), last);
  const start = Math.min(Math.max(from, 0), last - kept);
  return { from: start, to: start + kept };
}

export function isWhole(view: View, grid: Grid): boolean {
  return view.to - view.from > grid.slots - 2;
}

function showsNewest(view: View, grid: Grid): boolean {
  return view.to > grid.slots - 2;
}

/** Narrows a view by `factor`; 0 shows all. One that shows the newest readings keeps them. */
export function zoomed(view: View, factor: number, grid: Grid): View {
  const span = Math.min(Math.max((view.to - view.from) / factor, MIN_SLOTS), grid.slots);
  const from = showsNewest(view, grid) ? view.to - span : (view.from + view.to - span) / 2;
  return fitted(from, span, grid);
}

/** A view after the range has slid: the same times, or still the newest if it showed those. */
export function carried(view: View, before: Grid, after: Grid): View {
  if (isWhole(view, before)) return { from: 0, to: after.slots - 1 };
  const span = ((view.to - view.from) * before.bucketMs) / after.bucketMs;
  const from = showsNewest(view, before)
    ? after.slots
    : slotOfTime(after, timeOfSlot(before, view.from));
  return fitted(from, span, after);
}
