import type { Band } from '../../domain/limits';

export interface LimitLine {
  /** Also the status of a value beyond it, and the name of its colour. */
  kind: keyof Band;
  value: number;
}

const HIGHEST_FIRST = ['high', 'warning', 'low'] as const;

export function limitLines(band: Band | undefined): LimitLine[] {
  return HIGHEST_FIRST.flatMap((kind) => {
    const value = band?.[kind];
    return value === undefined ? [] : [{ kind, value }];
  });
}
