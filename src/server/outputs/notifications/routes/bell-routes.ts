import { doneSchema } from '../../../../domain/api/common';
import {
  type BellReadState,
  bellMarksSchema,
  bellSchema,
} from '../../../../domain/api/notifications';
import { BELL_PATH } from '../../../../domain/codes/notifications';
import { describeBell } from '../../../../domain/notifications/describe-bell';
import { type Caller, userOf } from '../../../people/access/caller';
import { loadFarm } from '../../../people/farms/farms';
import { type Api, done } from '../../../platform/http/api';
import type { NotifyContext } from '../channels/config';
import { whyNoEmail } from '../channels/email';
import { type BellKey, type CaughtUpBell, lockBell, readBell, saveBell } from '../notices/bells';
import { loadSettings } from '../notices/settings';

const keyOf = (caller: Caller): BellKey => ({ user_id: userOf(caller).id, farm_id: caller.farmId });

export function bellRoutes(api: Api, context: NotifyContext): void {
  const { db, commit, clock, log } = context;

  function write(key: BellKey, marks?: BellReadState): Promise<CaughtUpBell> {
    return commit(async (within) => {
      await lockBell(within, key);
      const bell = await readBell(
        within.db,
        key,
        await loadSettings(within.db, key.user_id),
        clock,
      );
      await saveBell(within, key, bell, marks);
      return bell;
    });
  }

  api.get(
    BELL_PATH,
    {
      config: { allow: ['user'] },
      schema: { summary: "The caller's bell in this farm", response: { 200: bellSchema } },
    },
    async ({ caller }) => {
      const key = keyOf(caller);
      const chosen = await loadSettings(db, key.user_id);
      let bell = await readBell(db, key, chosen, clock);
      try {
        if (bell.hasChanged) bell = await write(key);
      } catch (err) {
        // The rows are true all the same, and the next look tries again.
        log.warn({ err }, 'A bell could not be saved');
      }
      const { farm } = await loadFarm(context, key.farm_id);
      const emailUnavailable = whyNoEmail(context.notify, userOf(caller).email);
      const settings = { ...chosen, emailUnavailable };
      return describeBell(bell.log, { ...bell, settings, timeZone: farm.timezone });
    },
  );

  api.put(
    BELL_PATH,
    {
      config: { allow: ['user'], role: 'viewer' },
      schema: {
        summary: "Mark rows of the caller's bell as read or removed",
        body: bellMarksSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, body }) => {
      await write(keyOf(caller), body);
      return done('The rows have been marked.');
    },
  );
}
