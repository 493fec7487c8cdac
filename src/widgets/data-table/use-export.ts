import { useState } from 'react';
import type { Reading } from '../../domain/api/readings';
import { CSV_HEADER, csvFileName, csvLine } from '../../domain/history/readings-csv';
import { createWallClock } from '../../domain/time/wall-clock';
import type { Query } from '../../store/http/api-client';
import { type ApiError, toApiError } from '../../store/http/api-error';
import { useFarmStore } from '../../ui/farm-context';
import { saveFile } from '../../ui/save-file';

export interface Export {
  busy: boolean;
  error: ApiError | undefined;
  /** Saves the selected rows, or with none, all that match. */
  run(selected: readonly Reading[], query: Query): Promise<void>;
}

function fileOf(rows: readonly Reading[], timeZone: string): Blob {
  const clock = createWallClock(timeZone);
  const lines = rows.map((row) =>
    csvLine(row.device_id, { ...row, at: Date.parse(row.timestamp) }, clock),
  );
  return new Blob([CSV_HEADER, ...lines], { type: 'text/csv;charset=utf-8' });
}

export function useExport(timeZone: string): Export {
  const store = useFarmStore();
  const [state, setState] = useState<Omit<Export, 'run'>>({ busy: false, error: undefined });

  async function run(selected: readonly Reading[], query: Query): Promise<void> {
    setState({ busy: true, error: undefined });
    try {
      // A download that breaks off rejects here, so half a file is never saved as a whole one.
      const file =
        selected.length > 0
          ? fileOf(selected, timeZone)
          : await (await store.client.raw('/readings/export.csv', { query })).blob();
      saveFile(file, csvFileName(store.now.peek(), timeZone));
      setState({ busy: false, error: undefined });
    } catch (cause) {
      const error = toApiError(cause);
      setState({ busy: false, error: error.code === 'cancelled' ? undefined : error });
    }
  }

  return { ...state, run };
}
