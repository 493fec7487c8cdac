import { toPlainDigits } from '../text/typed-number';
import { METRICS } from './metrics';

export const SORT_COLUMNS = ['timestamp', 'device_id', ...METRICS] as const;

export type SortColumn = (typeof SORT_COLUMNS)[number];

export interface Sort {
  sortBy: SortColumn;
  sortOrder: 'asc' | 'desc';
}

/** The ways in which a cell can lack a value to trust. */
export const CELL_GAPS = ['failed', 'suspect', 'absent'] as const;

export type CellGap = (typeof CELL_GAPS)[number];

/** Text as a search compares it: without case, Arabic vowel marks, hamza on alef or spare spaces. */
export function foldText(text: string): string {
  return toPlainDigits(text)
    .toLowerCase()
    .replace(/[\u064b-\u0652]|\u0640/g, '')
    .replace(/[أإآ]/g, 'ا')
    .replace(/\s+/g, ' ');
}

/** Whether a search is part of a device's id or name, or is both as its cell shows them. */
export function namesDevice(search: string, id: string, name: string): boolean {
  const wanted = foldText(search);
  const texts = [id, name].map(foldText);
  return (
    texts.some((text) => text.includes(wanted)) ||
    [texts.join(' '), texts.join('')].includes(wanted)
  );
}
