import { expect, it, vi } from 'vitest';
import { describeEachDatabase } from '../../../support/both-databases';
import { expectError, MINUTE, SECOND } from '../../../support/house';
import { closedAfterTest } from '../../../support/listeners';
import { addPostgresDatabase, hasPostgres } from '../../../support/postgres';
import { CONTACTS, SOON, startReachableFarm } from '../../../support/reach';
import { addMember } from '../../../support/team';
import { BOT_TOKEN } from '../../../support/telegram';
import { startTestServer } from '../../../support/test-server';
import { TWILIO_ACCOUNT } from '../../../support/twilio';

const HOT = { temperature: 35 };

describeEachDatabase('Telegram', (newDatabase) => {
  it('carries a hot reading to a chat, takes its answer, and keeps its message true', async () => {
    const name = '<b>*House* 1';
    const reach = await startReachableFarm({ databaseUrl: await newDatabase() }, name);
    const { server, farm, telegram, read, newest } = reach;
    const id = await reach.linkChat(11);
    expect(await farm.summary()).toMatchObject({ nobody_reachable: false, reach_untested: true });
    expect(await farm.post(`${CONTACTS}/${id}/test`)).toMatchObject({ status: 'delivered' });
    expect(await farm.summary()).toMatchObject({ reach_untested: false });

    await read(HOT);
    const alarm = () => telegram.inChat(11)[2];
    expect(alarm().text).toContain(`${name}: Temperature too high`);
    expect(alarm()).not.toHaveProperty('parse_mode');
    expect(await telegram.press(alarm().button, 11)).toMatch(/^Acknowledged/);
    expect((await newest()).acknowledged_by).toBe(farm.username);
    await server.deliver();
    expect(alarm().text).toContain(`Acknowledged by ${farm.username}`);
    expect(alarm().button).toBeUndefined();

    await read();
    await read({}, 5 * MINUTE);
    expect(alarm().text).toContain('(ended)');
    expect(telegram.inChat(11)).toHaveLength(3);
    expect(await reach.contacts()).toMatchObject([{ label: 'Samir', last: { topic: 'alarm' } }]);
    const answers = [
      await reach.admin.get('/admin/channels'),
      await reach.contacts(),
      await reach.timeline(),
    ];
    for (const secret of [BOT_TOKEN.split(':')[1], TWILIO_ACCOUNT.auth_token]) {
      expect(JSON.stringify(answers)).not.toContain(secret);
    }
  });

  it('lets only a linked member with the right answer, in a group too', async () => {
    const reach = await startReachableFarm({ databaseUrl: await newDatabase() });
    const { server, farm, telegram, newest } = reach;
    const [leaver, demoted, worker] = [
      await addMember(server, farm, 'worker'),
      await addMember(server, farm, 'worker'),
      await addMember(server, farm, 'worker'),
    ];
    const body = { channel: 'telegram', group: true };
    expectError(await worker.call('POST', CONTACTS, { body }), 403, 'role_too_low');
    await Promise.all([
      reach.linkChat(-5),
      reach.linkChat(21, leaver),
      reach.linkChat(22, demoted),
      reach.linkChat(23, worker),
    ]);
    await reach.read(HOT);
    const buttonIn = (chat: number) => telegram.inChat(chat)[1].button;
    const inGroup = buttonIn(-5);
    await farm.delete(`/team/members/${leaver.id}`);
    await farm.put(`/team/members/${demoted.id}`, { role: 'viewer' });

    for (const stranger of [21, 22, 99]) {
      expect(await telegram.press(inGroup, stranger)).toMatch(/^Only a member/);
    }
    expect(await telegram.press(buttonIn(21), 21)).toMatch(/^Nothing was acknowledged/);
    for (const { callback_data } of [inGroup, buttonIn(21)]) {
      expect((await fetch(`${server.url}/a/${callback_data}`, { method: 'POST' })).status).toBe(
        401,
      );
    }
    expect((await newest()).acknowledged_at).toBeNull();
    await telegram.press(inGroup, 23);
    expect((await newest()).acknowledged_by).toBe(worker.username);
  });
});

it('links a chat once, within 15 minutes, and never a group by a personal link', async () => {
  const { server, farm, telegram, contacts } = await startReachableFarm();
  const open = async (link: string, chat: number) => {
    telegram.open(link, chat);
    await vi.waitFor(() => expect(telegram.inChat(chat)).toHaveLength(1), SOON);
    return telegram.inChat(chat)[0].text;
  };
  const stale = await farm.post(CONTACTS, { channel: 'telegram', language: 'ar' });
  await server.pass(15 * MINUTE);
  expect(await open(stale.link, 1)).toContain('make a new link');
  const { link } = await farm.post(CONTACTS, { channel: 'telegram' });
  expect(link).toMatch(/^https:\/\/t\.me\/hill_farm_bot\?start=[\w-]{1,64}$/);
  expect(await open(link, -2)).toContain('make a new link');
  expect(await open(link, 3)).toContain('تم الربط');
  expect(await open(link, 4)).toContain('make a new link');
  expect(await contacts()).toHaveLength(1);
});

it('refuses a wrong token, and keeps the bot that it has', async () => {
  const { admin, telegram } = await startReachableFarm();
  const put = (token: string) => admin.call('PUT', '/admin/channels/telegram', { body: { token } });
  expectError(await put('7001:wrong'), 400, 'service_refused');
  expectError(await put('hill_farm_bot'), 400, 'invalid_input', /BotFather/);
  telegram.state = 'down';
  expectError(await put(BOT_TOKEN), 409, 'service_unreachable');
  expect((await admin.get('/admin/channels')).telegram.username).toBe('hill_farm_bot');
});

it('waits as long as it is asked to, and shows a chat that has blocked the bot', async () => {
  const { server, farm, telegram, read, linkChat, contacts } = await startReachableFarm();
  await linkChat(11);
  telegram.refusals.push([429, 'Too Many Requests: retry after 8', { retry_after: 8 }]);
  await read(HOT);
  await server.deliver(7 * SECOND);
  expect(telegram.inChat(11)).toHaveLength(1);
  expect((await farm.summary()).nobody_reachable).toBe(false);
  await server.deliver(SECOND);
  expect(telegram.inChat(11)).toHaveLength(2);

  telegram.refusals.push([403, 'Forbidden: bot was blocked by the user']);
  await server.deliver(5 * MINUTE);
  expect(await contacts()).toMatchObject([{ problem: 'blocked', last: { status: 'failed' } }]);
  expect((await farm.summary()).nobody_reachable).toBe(true);
});

it('takes no old press for an answer to an alarm that has sounded again', async () => {
  const { telegram, read, linkChat, newest } = await startReachableFarm();
  await linkChat(11);
  await read(HOT);
  const { button } = telegram.inChat(11)[1];
  await telegram.press(button, 11);
  await read({ temperature: 38 });
  expect(await telegram.press(button, 11)).toMatch(/^Nothing was acknowledged/);
  expect((await newest()).acknowledged_at).toBeNull();
  await telegram.press(telegram.inChat(11)[2].button, 11);
  expect((await newest()).acknowledged_at).not.toBeNull();
});

it('tells a wall that alarms cannot leave before there is one to send, and when they can again', async () => {
  const { farm, telegram, linkChat } = await startReachableFarm();
  const id = await linkChat(11);
  const wall = await farm.addToken();
  for (const state of ['down', 'up'] as const) {
    const { version } = await wall.get('/dashboard/summary');
    telegram.state = state;
    telegram.hangUp();
    const next = await wall.get(`/dashboard/summary?wait=25&since=${version}`);
    expect(next.nobody_reachable).toBe(state === 'down');
    const status = state === 'down' ? 'failed' : 'delivered';
    expect(await farm.post(`${CONTACTS}/${id}/test`)).toMatchObject({ status });
  }
});

it.skipIf(!hasPostgres())('has one of several servers listen, and another take over', async () => {
  const reach = await startReachableFarm({ databaseUrl: await addPostgresDatabase() });
  await reach.linkChat(11);
  closedAfterTest(await startTestServer({ ...reach.settings, clock: reach.server.clock.now }));
  await reach.read(HOT);
  await vi.waitFor(() => expect(reach.telegram.inChat(11)).toHaveLength(2), SOON);
  await reach.linkChat(12);
  await reach.server.stop();
  expect(await reach.telegram.press(reach.telegram.inChat(11)[1].button, 11)).toMatch(
    /^Acknowledged/,
  );
  expect(reach.telegram.conflicts).toBe(0);
});
