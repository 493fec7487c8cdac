import { useState } from 'react';
import type { Reading } from '../../domain/api/readings';

export interface Selection {
  rows: readonly Reading[];
  has(row: Reading): boolean;
  set(rows: readonly Reading[], isSelected: boolean): void;
}

export function rowKey(row: Reading): string {
  return `${row.device_id}/${row.timestamp}`;
}

/** Lasts from page to page, and ends when `scope` changes. */
export function useSelection(scope: string): Selection {
  const empty = { scope, chosen: new Map<string, Reading>() };
  const [state, setState] = useState(empty);
  if (state.scope !== scope) setState(empty);

  return {
    rows: [...state.chosen.values()],
    has: (row) => state.chosen.has(rowKey(row)),
    set(rows, isSelected) {
      const chosen = new Map(state.chosen);
      for (const row of rows) {
        if (isSelected) chosen.set(rowKey(row), row);
        else chosen.delete(rowKey(row));
      }
      setState({ scope, chosen });
    },
  };
}
