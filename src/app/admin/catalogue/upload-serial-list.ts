import type { BulkResults } from '../../../domain/api/catalogue';
import { DEFAULT_MANUFACTURER } from '../../../domain/devices/devices';
import type { ApiClient } from '../../../store/api-client';
import { CATALOGUE_PATH } from './catalogue-path';
import type { SerialList, SkippedLine } from './read-serial-list';

/** Well under the server's limits on entries and on a body's size. */
const ROWS_A_CALL = 1000;

export interface BulkOutcome {
  added: number;
  skipped: number;
  lines: SkippedLine[];
}

/** Adds the list's rows, and joins the lines that the server skips to those skipped in reading. */
export async function uploadSerialList(client: ApiClient, list: SerialList): Promise<BulkOutcome> {
  const outcome = { added: 0, skipped: list.skipped.length, lines: [...list.skipped] };
  for (let at = 0; at < list.rows.length; at += ROWS_A_CALL) {
    const rows = list.rows.slice(at, at + ROWS_A_CALL);
    const devices = rows.map(({ device }) => ({ ...device, manufacturer: DEFAULT_MANUFACTURER }));
    const { results } = await client.request<{ results: Partial<BulkResults> }>(
      `${CATALOGUE_PATH}/bulk`,
      { method: 'POST', body: { devices } },
    );
    outcome.added += results.added ?? 0;
    outcome.skipped += results.skipped ?? 0;
    for (const { index, code } of results.errors ?? []) {
      const row = rows[index];
      if (row) outcome.lines.push({ line: row.line, text: row.text, reason: code });
    }
  }
  outcome.lines.sort((a, b) => a.line - b.line);
  return outcome;
}
