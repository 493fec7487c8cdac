import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import type { Ours } from './ours';

const NEWLINE = 10;

/** Reads an export as fast as it comes, and gives the number of its rows. */
export async function download({ url, owner }: Ours, query: string, signal?: AbortSignal) {
  const headers = { authorization: `Bearer ${owner.token}` };
  const request = get(`${url}/api/readings/export.csv?${query}`, { headers });
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  if (response.statusCode !== 200) throw new Error(`The export gave ${response.statusCode}.`);
  let lines = 0;
  for await (const part of response) {
    for (let at = part.indexOf(NEWLINE); at >= 0; at = part.indexOf(NEWLINE, at + 1)) lines += 1;
    if (signal?.aborted) break;
  }
  return lines - 1;
}
