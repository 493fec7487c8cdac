import type { I18n } from '@lingui/core';
import type { LatestReading } from '../../domain/api/summary';
import { CELL_GAPS, foldText, namesDevice } from '../../domain/metrics/status';
import { toIso } from '../../domain/time/durations';
import type { WallClock } from '../../domain/time/wall-clock';
import type { Query } from '../../store/http/api-client';
import { GAP_WORDS } from './cell-text';
import type { TableView } from './table-view';
import { readTypedTime } from './typed-time';

const MIN_WORD = 4;

export interface SearchContext {
  i18n: I18n;
  devices: readonly LatestReading[];
  clock: WallClock;
  now: number;
}

/** The server searches ids, names and values. Dates and words it needs as filters. */
function readSearch({ search, from, to }: TableView, context: SearchContext): Query | null {
  const { i18n, devices, clock, now } = context;
  const text = foldText(search);
  if (!text) return {};
  if (devices.some((one) => namesDevice(search, one.device_id, one.device_name))) return { search };

  const holds = CELL_GAPS.find((gap) => foldText(i18n._(GAP_WORDS[gap])).includes(text));
  if (holds && text.length >= MIN_WORD) return { holds };

  const lastAllowed = readTypedTime(to, clock, now)?.to ?? Number.POSITIVE_INFINITY;
  // What is typed without its day or year means the latest that the filters allow.
  const typed = readTypedTime(search, clock, Math.min(now, lastAllowed));
  if (!typed) return { search };
  const start = Math.max(typed.from, readTypedTime(from, clock, now)?.from ?? typed.from);
  const end = Math.min(typed.to, lastAllowed);
  return start <= end ? { startDate: toIso(start), endDate: toIso(end) } : null;
}

/** What to ask the server for all pages of a view, or null where nothing can match. */
export function queryOf(view: TableView, context: SearchContext): Query | null {
  const { device, status, from, to, sortBy, sortOrder } = view;
  const search = readSearch(view, context);
  const isKnown =
    !device || context.devices.some((one) => [one.id, one.device_id].includes(device));
  if (!search || !isKnown || (to && from > to)) return null;
  return {
    device_id: device || undefined,
    status: status || undefined,
    startDate: from || undefined,
    endDate: to || undefined,
    sortBy,
    sortOrder,
    ...search,
  };
}
