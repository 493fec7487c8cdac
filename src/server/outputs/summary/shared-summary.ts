import type { Caller } from '../../people/access/caller';
import { loadFarm } from '../../people/farms/farms';
import type { JsonText } from '../../platform/http/json-text';
import type { NotifyContext } from '../notifications/channels/config';
import { shownVersion } from './shown-version';
import { loadCommonSummary, loadDisplayOrders } from './summary';

/** Some were between two requests when the change came, and ask a moment after the rest. */
const KEPT_FOR_MS = 250;

/** Callers with the same key are told the same, but for a display's own orders. */
function keyOf(caller: Caller, version: number): string {
  const who = caller.kind === 'user' ? [caller.user.id, caller.role] : caller.kind;
  return JSON.stringify([caller.farmId, version, caller.devices, who]);
}

/** One change releases all of a farm's held requests, and they share one summary. */
export function createSharedSummary(context: NotifyContext): (caller: Caller) => Promise<JsonText> {
  const inHand = new Map<string, Promise<Buffer>>();

  function commonPart(caller: Caller, key: string): Promise<Buffer> {
    const known = inHand.get(key);
    if (known) return known;
    const making = loadCommonSummary(context, caller).then((summary) =>
      Buffer.from(JSON.stringify(summary).slice(0, -'}'.length)),
    );
    const forget = (): void => void inHand.delete(key);
    making.then(() => setTimeout(forget, KEPT_FOR_MS).unref(), forget);
    inHand.set(key, making);
    return making;
  }

  return async (caller) => {
    const { version } = await loadFarm(context, caller.farmId);
    const common = await commonPart(
      caller,
      keyOf(caller, shownVersion(version, context.problem())),
    );
    const display = await loadDisplayOrders(context, caller);
    return [common, display ? `,"display":${JSON.stringify(display)}}` : '}'];
  };
}
