/** The admin's set-up of Telegram, Twilio and the heartbeat. No answer holds a secret. */
import { z } from 'zod';
import { idParamsSchema } from '../../../../domain/api/common';
import {
  allowanceChangesSchema,
  type Channels,
  channelsSchema,
  heartbeatSchema,
  type TwilioAccount,
  telegramAccountSchema,
  twilioAccountSchema,
} from '../../../../domain/api/contacts';
import { attemptTimeoutMs } from '../../../../domain/notifications/retries';
import { toIso } from '../../../../domain/time/durations';
import { farmNotFound } from '../../../people/access/identify';
import type { Commit } from '../../../platform/db/commit';
import type { Database } from '../../../platform/db/tables';
import type { Api } from '../../../platform/http/api';
import { HttpError } from '../../../platform/http/http-error';
import { orFailure } from '../channels/attempt';
import type { Failure } from '../channels/channel';
import type { NotifyContext } from '../channels/config';
import { assertAllowedTarget } from '../channels/private-address';
import { loadService, selectChats, storeAccount } from '../channels/services';
import { callBot } from '../channels/telegram';
import { callbackUrl, callTwilio } from '../channels/twilio';
import { hostOf } from '../notices/audience';
import { reconsiderFarm } from '../notices/notices';
import { callHeartbeat } from '../outbox/heartbeat';
import { notSetUp, readPhone } from './add-contact';

const PATH = '/admin/channels';

function refusal(service: string, { problem, detail }: Failure): HttpError {
  return problem === 'bad_credentials'
    ? new HttpError('service_refused', `${service} does not accept these credentials.`)
    : new HttpError('service_unreachable', `${service} cannot be reached (${detail ?? problem}).`);
}

async function setUpTelegram(context: NotifyContext, token: string): Promise<void> {
  const signal = AbortSignal.timeout(attemptTimeoutMs(1));
  const call = (method: string) =>
    orFailure(context, signal, () => callBot(context, { token, method, signal }, {}));
  const me = await call('getMe');
  if (me.problem) throw refusal('Telegram', me);
  const bot = z.object({ username: z.string().regex(/^\w+$/) }).safeParse(me.result).data;
  if (!bot) throw refusal('Telegram', { problem: 'bad_credentials' });
  // Telegram gives no updates while a webhook is set.
  await call('deleteWebhook');

  await context.commit(async (commit) => {
    const { db } = commit;
    const before = (await loadService(db, 'telegram')).account;
    await storeAccount(commit, 'telegram', { token, ...bot }, context.clock());
    await db.deleteFrom('failing_targets').where('problem', '=', 'bad_credentials').execute();
    if (!before || before.token.split(':')[0] === token.split(':')[0]) return;
    // Another bot may not write to a chat until it is linked anew.
    for (const { id } of await selectChats(db).execute()) {
      const failing = db.insertInto('failing_targets').values({ target: id, problem: 'blocked' });
      await failing.onConflict((conflict) => conflict.doNothing()).execute();
    }
  });
}

async function setUpTwilio(context: NotifyContext, given: TwilioAccount): Promise<void> {
  const whatsapp = given.whatsapp_from?.replace(/^whatsapp:/, '');
  const account = {
    ...given,
    from: readPhone(given.from, 'from'),
    whatsapp_from: whatsapp ? readPhone(whatsapp, 'whatsapp_from') : undefined,
  };
  const signal = AbortSignal.timeout(attemptTimeoutMs(1));
  const asked = { path: '', signal };
  const reply = await orFailure(context, signal, () => callTwilio(context, account, asked));
  // Any other refusal shows that the credentials were taken.
  if (reply.problem && reply.problem !== 'refused') throw refusal('Twilio', reply);
  await context.commit(async (commit) => {
    await storeAccount(commit, 'twilio', account, context.clock());
    await commit.db
      .deleteFrom('failing_targets')
      .where('problem', '=', 'bad_credentials')
      .execute();
  });
}

async function allow(commit: Commit, farm_id: string, daily_cap: number | null, now: number) {
  const { db } = commit;
  const farm = await db
    .selectFrom('farms')
    .select('id')
    .where('id', '=', farm_id)
    .executeTakeFirst();
  if (!farm) throw farmNotFound();
  await reconsiderFarm(commit, farm_id, now);
  if (daily_cap === null)
    return db.deleteFrom('allowances').where('farm_id', '=', farm_id).execute();
  return db
    .insertInto('allowances')
    .values({ farm_id, daily_cap, day: '', used: 0 })
    .onConflict((conflict) => conflict.column('farm_id').doUpdateSet({ daily_cap }))
    .execute();
}

async function listFarms(db: Database): Promise<Channels['farms']> {
  const rows = await db
    .selectFrom('farms')
    .innerJoin('memberships', 'memberships.farm_id', 'farms.id')
    .innerJoin('users', 'users.id', 'user_id')
    .leftJoin('allowances', 'allowances.farm_id', 'farms.id')
    .select(['farms.id', 'farms.name', 'username as owner', 'daily_cap', 'used'])
    .where('memberships.role', '=', 'owner')
    .where('approved', '=', 1)
    .orderBy('username_key')
    .execute();
  return rows.map(({ daily_cap, used, ...farm }) => ({
    ...farm,
    allowance: daily_cap === null ? null : { daily_cap, used_today: used ?? 0 },
  }));
}

async function describeChannels({ db, notify }: NotifyContext): Promise<Channels> {
  const telegram = await loadService(db, 'telegram');
  const { account: twilio, problem = null } = await loadService(db, 'twilio');
  const heartbeat = await loadService(db, 'heartbeat');
  const url = heartbeat.account?.url ?? notify.heartbeatUrl;
  return {
    telegram: telegram.account && {
      username: telegram.account.username,
      problem: telegram.problem ?? null,
    },
    twilio: twilio && {
      account_sid: twilio.account_sid,
      from: twilio.from,
      whatsapp_from: twilio.whatsapp_from,
      whatsapp_template: twilio.whatsapp_template,
      can_press: callbackUrl(notify, '') !== null,
      problem,
    },
    heartbeat: url
      ? {
          host: hostOf({ url }),
          is_from_environment: heartbeat.account === null,
          at: toIso(heartbeat.checked_at ?? null),
          problem: heartbeat.problem ?? null,
        }
      : null,
    farms: twilio ? await listFarms(db) : [],
  };
}

export function channelRoutes(api: Api, context: NotifyContext): void {
  const { commit, clock } = context;
  const config = { allow: ['admin'] } as const;
  const response = { 200: channelsSchema };
  const described = (): Promise<Channels> => describeChannels(context);

  api.get(
    PATH,
    { config, schema: { summary: 'The ways out that are set up', response } },
    described,
  );

  api.put(
    `${PATH}/telegram`,
    { config, schema: { summary: 'Use this Telegram bot', body: telegramAccountSchema, response } },
    ({ body }) => setUpTelegram(context, body.token).then(described),
  );

  api.put(
    `${PATH}/twilio`,
    { config, schema: { summary: 'Use this Twilio account', body: twilioAccountSchema, response } },
    ({ body }) => setUpTwilio(context, body).then(described),
  );

  api.put(
    `${PATH}/twilio/farms/:id`,
    {
      config,
      schema: {
        summary: 'Allow a farm texts and calls, up to a daily cap',
        params: idParamsSchema,
        body: allowanceChangesSchema,
        response,
      },
    },
    ({ params, body }) =>
      commit((within) => allow(within, params.id, body.daily_cap, clock())).then(described),
  );

  api.put(
    `${PATH}/heartbeat`,
    {
      config,
      schema: { summary: 'Call this address now and each minute', body: heartbeatSchema, response },
    },
    async ({ body }) => {
      await assertAllowedTarget(context.notify, body.url, 'url');
      await commit((within) => storeAccount(within, 'heartbeat', body, clock()));
      return callHeartbeat(context).then(described);
    },
  );

  api.post(
    `${PATH}/heartbeat/test`,
    { config, schema: { summary: "Call the heartbeat's address now", response } },
    async () => {
      const channels = await callHeartbeat(context).then(described);
      if (!channels.heartbeat) throw notSetUp('a heartbeat');
      return channels;
    },
  );

  for (const name of ['telegram', 'twilio', 'heartbeat'] as const) {
    api.delete(`${PATH}/${name}`, { config, schema: { summary: 'Stop using it', response } }, () =>
      commit((within) => storeAccount(within, name, null, clock())).then(described),
    );
  }
}
