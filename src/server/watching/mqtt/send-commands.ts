import type { Context } from '../../platform/context';
import { claimCommand, waitingCommands } from '../../things/devices/commands';
import { type Publication, wordCommand } from './command-forms';

/** A way to reach one device now. */
export interface Outlet {
  filters: readonly string[];
  /** At QoS 0 and not retained, so that no broker can deliver it a second time. */
  send(publication: Publication): void;
}

/** Each command is claimed before it is sent, so that of several servers only one sends it. */
export async function sendCommands(
  context: Context,
  outletsOf: (device: number) => Promise<Outlet[]>,
): Promise<void> {
  for (const order of await waitingCommands(context.db, context.clock())) {
    for (const outlet of await outletsOf(order.device)) {
      const publication = wordCommand(outlet.filters, order);
      if (!publication) continue;
      const isOurs = await context.commit((commit) => claimCommand(commit, order, context.clock()));
      if (isOurs) outlet.send(publication);
      break;
    }
  }
}
