/** Tells an outside monitor that we run, so that it can tell someone when we do not. */
import { unescape as percentDecode } from 'node:querystring';
import { SECOND_MS } from '../../../../domain/time/durations';
import { failureIn, orFailure } from '../channels/attempt';
import type { Result } from '../channels/channel';
import type { NotifyContext } from '../channels/config';
import { guardedCall } from '../channels/post';
import { loadService, updateService } from '../channels/services';

const TIMEOUT_MS = 10 * SECOND_MS;

/** The operator chose this address, so it may be private, and may redirect. */
async function callTrusted(address: string, signal: AbortSignal): Promise<Result> {
  // `fetch` refuses an address that holds a password, so that goes in a header.
  const { username, password, origin, pathname, search } = new URL(address);
  const basic = Buffer.from(percentDecode(`${username}:${password}`)).toString('base64');
  const headers = username || password ? { authorization: `Basic ${basic}` } : undefined;
  const answer = await fetch(origin + pathname + search, { headers, signal });
  await answer.body?.cancel();
  return answer.ok ? {} : { problem: 'refused', detail: `HTTP ${answer.status}` };
}

/** The admin's address if there is one, and else the environment's. The result is kept. */
export async function callHeartbeat(context: NotifyContext, stopped?: AbortSignal): Promise<void> {
  const { account } = await loadService(context.db, 'heartbeat');
  const url = account?.url ?? context.notify.heartbeatUrl;
  if (!url) return;
  const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(stopped ? [stopped] : [])]);
  const call = () => (account ? guardedCall(context, { url }, signal) : callTrusted(url, signal));
  const failure = failureIn(await orFailure(context, signal, call));
  if (stopped?.aborted) return;
  if (failure) context.log.warn(`The heartbeat failed: ${failure.detail ?? failure.problem}`);
  const result = { problem: failure?.problem ?? null, checked_at: context.clock() };
  await context.commit((commit) => updateService(commit, 'heartbeat', result));
}
