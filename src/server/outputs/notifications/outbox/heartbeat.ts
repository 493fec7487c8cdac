import { unescape as percentDecode } from 'node:querystring';
import { SECOND_MS } from '../../../../domain/time/durations';
import type { NotifyContext } from '../channels/config';

const TIMEOUT_MS = 10 * SECOND_MS;

/** `fetch` refuses an address that holds a password, so that goes in a header. */
function get(address: string, signal: AbortSignal): Promise<Response> {
  const { username, password, origin, pathname, search } = new URL(address);
  const basic = Buffer.from(percentDecode(`${username}:${password}`)).toString('base64');
  const headers = username || password ? { authorization: `Basic ${basic}` } : undefined;
  return fetch(origin + pathname + search, { headers, signal });
}

/** Tells an outside monitor that we run. The operator chose its address, so it may be private. */
export async function callHeartbeat(
  { notify, log }: NotifyContext,
  stopped: AbortSignal,
): Promise<void> {
  if (!notify.heartbeatUrl) return;
  try {
    const signal = AbortSignal.any([stopped, AbortSignal.timeout(TIMEOUT_MS)]);
    const answer = await get(notify.heartbeatUrl, signal);
    await answer.body?.cancel();
    if (!answer.ok) log.warn(`The heartbeat address answered ${answer.status}`);
  } catch {
    if (!stopped.aborted) log.warn('The heartbeat address cannot be reached');
  }
}
