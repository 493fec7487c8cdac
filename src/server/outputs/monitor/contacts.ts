/** Where everyone is reached, kept in memory for when the database cannot be asked. */

import { setImmediate } from 'node:timers/promises';
import type { DeliverySettings } from '../../../domain/api/notifications';
import type { Farm } from '../../../domain/api/team';
import { MINUTE_MS, SECOND_MS } from '../../../domain/time/durations';
import { loadFarm } from '../../people/farms/farms';
import { repeat } from '../../platform/runtime/repeat';
import type { Target } from '../notifications/channels/channel';
import { targetsOf } from '../notifications/channels/channels';
import type { NotifyContext } from '../notifications/channels/config';
import { audienceOf } from '../notifications/notices/audience';

const LOOK_EVERY_MS = SECOND_MS;
/** With many farms, reading them all takes at most a fiftieth of the time. */
const PAUSE_PER_READ_TIME = 50;
const MAX_PAUSE_MS = 5 * MINUTE_MS;

export interface Contact {
  target: Target;
  farm: Farm;
  settings: DeliverySettings;
  /** An admin's own, or a webhook of an admin's farm. */
  isAdmin: boolean;
}

interface Contacts {
  /** Each target once, however many farms its person is in. */
  all(): Contact[];
  refresh(): Promise<void>;
  stop(): Promise<void>;
}

async function contactsOf(context: NotifyContext, farmId: string, admins: Set<string>) {
  const { farm } = await loadFarm(context, farmId);
  const audience = await audienceOf(context.db, farmId, context.clock());
  return (await targetsOf(context, audience)).flatMap((target): Contact[] => {
    const listener = audience.find(({ id }) => id === target.listener);
    if (!listener) return [];
    const isAdmin = admins.has(listener.kind === 'person' ? listener.id : farmId);
    return [{ target, farm, settings: listener.settings, isAdmin }];
  });
}

export function keepContacts(context: NotifyContext): Contacts {
  let byFarm = new Map<string, Contact[]>();
  let all: Contact[] = [];
  let nextReadAt = 0;

  async function read(stopped: AbortSignal): Promise<void> {
    const startedAt = performance.now();
    if (startedAt < nextReadAt) return;
    const owners = await context.db
      .selectFrom('memberships')
      .innerJoin('users', 'users.id', 'user_id')
      .select(['farm_id', 'user_id', 'users.role'])
      .where('memberships.role', '=', 'owner')
      .execute();
    const admins = new Set(
      owners.flatMap(({ role, user_id, farm_id }) => (role === 'admin' ? [user_id, farm_id] : [])),
    );
    const fresh = new Map<string, Contact[]>();
    for (const { farm_id } of owners) {
      if (stopped.aborted) return;
      const lastKnown = (): Contact[] => byFarm.get(farm_id) ?? [];
      fresh.set(farm_id, await contactsOf(context, farm_id, admins).catch(lastKnown));
      // SQLite answers without ever yielding.
      await setImmediate();
    }
    byFarm = fresh;
    const contacts = [...fresh.values()].flat();
    all = [...new Map(contacts.map((each) => [each.target.id, each])).values()];
    const pauseMs = (performance.now() - startedAt) * PAUSE_PER_READ_TIME;
    nextReadAt = performance.now() + Math.min(pauseMs, MAX_PAUSE_MS);
  }

  const reads = repeat(LOOK_EVERY_MS, read, (err) =>
    context.log.info({ err }, 'The contacts in memory cannot be brought up to date'),
  );

  return {
    all: () => all,
    async refresh() {
      await reads.run();
      nextReadAt = 0;
      await reads.run();
    },
    stop: reads.stop,
  };
}
