import type { Caller } from '../auth/caller';
import type { Context } from '../context';
import { loadFarm } from '../farms/farms';
import type { JsonText } from '../http/json-text';
import { loadCommonSummary, loadDisplayOrders } from './summary';

/** Callers with the same key are told the same, but for a display's own orders. */
function keyOf(caller: Caller, version: number): string {
  const who = caller.kind === 'user' ? [caller.user.id, caller.role] : caller.kind;
  return JSON.stringify([caller.farmId, version, caller.devices, who]);
}

/**
 * One change releases all of a farm's held requests at once, and they share one summary. It is
 * forgotten as soon as it is made, so nobody is given an old one.
 */
export function createSharedSummary(context: Context): (caller: Caller) => Promise<JsonText> {
  const inHand = new Map<string, Promise<Buffer>>();

  function commonPart(caller: Caller, key: string): Promise<Buffer> {
    const making =
      inHand.get(key) ??
      loadCommonSummary(context, caller)
        .then((summary) => Buffer.from(JSON.stringify(summary).slice(0, -'}'.length)))
        .finally(() => inHand.delete(key));
    inHand.set(key, making);
    return making;
  }

  return async (caller) => {
    const { version } = await loadFarm(context, caller.farmId);
    const common = await commonPart(caller, keyOf(caller, version));
    const display = await loadDisplayOrders(context, caller);
    return [common, display ? `,"display":${JSON.stringify(display)}}` : '}'];
  };
}
