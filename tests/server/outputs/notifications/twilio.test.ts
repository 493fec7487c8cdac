import { expect, it } from 'vitest';
import { isFromTwilio } from '../../../../src/server/outputs/notifications/channels/twilio';
import type { Json } from '../../../support/api';
import { describeEachDatabase } from '../../../support/both-databases';
import { DAY, expectError, HOUR, MINUTE, SECOND } from '../../../support/house';
import { CONTACTS, startReachableFarm } from '../../../support/reach';
import { IS_SWEEP } from '../../../support/sweep';
import { addMember } from '../../../support/team';
import { TWILIO_ACCOUNT } from '../../../support/twilio';

const HOT = { temperature: 35 };
const PHONE = '+201001234567';
const OTHER_PHONE = '+966501234567';
const SMS = `Messages ${PHONE}`;
const CALL = `Calls ${PHONE}`;

const linkIn = (text: string) => /http\S+\/a\/[\w-]+/.exec(text)?.[0] ?? '';

describeEachDatabase("A person's ladder", (newDatabase) => {
  it('goes from Telegram to a text to a call, which pressing 1 answers', async () => {
    const options = { databaseUrl: await newDatabase(), publicUrl: 'https://farm.example.com' };
    const reach = await startReachableFarm(options, 'A & <Hangup/>');
    const { server, farm, twilio, telegram, newest } = reach;
    await reach.linkChat(11);
    await reach.addPhone('sms', '0020 100 123 4567');
    await reach.addPhone('voice', '+٢٠١٠٠١٢٣٤٥٦٧');
    await farm.put('/notifications/settings', {
      language: 'ar',
      ladder: { smsAfterMinutes: 1, callAfterMinutes: 3 },
    });
    await reach.read(HOT);
    expect(telegram.inChat(11)).toHaveLength(2);
    expect((await reach.timeline()).filter(({ reason }) => reason === 'ladder')).toHaveLength(2);
    const steps = [
      [59, []],
      [1, [SMS]],
      [119, [SMS]],
      [1, [SMS, CALL]],
    ] as const;
    for (const [seconds, heard] of steps) {
      await server.deliver(seconds * SECOND);
      expect(twilio.heard()).toEqual(heard);
    }

    const { Twiml } = twilio.sent[1];
    expect(Twiml).toMatch(/<Say voice="Polly.Zeina".*A &#38; &#60;Hangup\/&#62;.*اضغط 1/);
    const action = /action="(.+?)"/.exec(Twiml)?.[1] ?? '';
    const press = (Digits: string, key?: string, signed = action) =>
      twilio.callBack(server.url, signed, { Digits, CallStatus: 'in-progress' }, key);
    expect((await press('1', 'another key')).status).toBe(403);
    const withPort = action.replace('.com', '.com:443');
    expect(await (await press('2', undefined, withPort)).text()).toContain('<Gather');
    expect((await newest()).acknowledged_at).toBeNull();
    expect(await (await press('1')).text()).toContain('تم تأكيد الاستلام');
    expect((await newest()).acknowledged_by).toBe(farm.username);
  });

  it('moves on at once with Telegram down, and to the next person at a voicemail', async () => {
    const reach = await startReachableFarm({ databaseUrl: await newDatabase() });
    const { server, farm, twilio, telegram } = reach;
    const next = await addMember(server, farm, 'worker');
    await reach.linkChat(11);
    await reach.addPhone('sms', PHONE);
    await reach.addPhone('voice', PHONE);
    await reach.addPhone('voice', OTHER_PHONE, next);
    await farm.put('/team/escalation', { people: [farm.user.id, next.id], minutes: 30 });
    telegram.state = 'down';
    await reach.read(HOT);
    await server.deliver();
    expect(twilio.heard()).toEqual([SMS]);
    await server.deliver(2 * MINUTE);
    expect(twilio.sent[1].Twiml).not.toContain('Gather');

    twilio.sent[1].fate = { status: 'in-progress', answered_by: 'machine_start' };
    await server.deliver(5 * SECOND);
    expect(twilio.heard()).toEqual([SMS, CALL, `Calls ${OTHER_PHONE}`]);
    // The last on the list keeps their turn, or the phones would ring without a pause.
    twilio.sent[2].fate = { status: 'no-answer' };
    await server.deliver(5 * SECOND);
    await server.deliver(5 * SECOND);
    expect(twilio.sent).toHaveLength(3);
    const calls = (await reach.timeline()).filter(({ channel }) => channel === 'voice');
    expect(calls.map(({ problem }) => problem)).toEqual(['voicemail', 'not_picked_up']);
    expect((await next.get(CONTACTS)).contacts[0].problem).toBeNull();
  });

  it('tells of its cap when near and when reached, and starts anew at midnight', async () => {
    const reach = await startReachableFarm({ databaseUrl: await newDatabase() });
    const { server, farm, twilio } = reach;
    await reach.allow(5);
    const id = await reach.addPhone('sms', PHONE);
    const texts = () =>
      twilio.sent.map(({ Body }) => /too high|nearly used up|used up/.exec(Body)?.[0]);
    await reach.read(HOT);
    for (let step = 0; step < 8; step += 1) await server.deliver(5 * MINUTE);
    // A repeat goes every ten minutes, and leaves the last of the cap.
    expect(texts()).toEqual(['too high', 'too high', 'too high', 'nearly used up']);
    await farm.post(`/sensor-alerts/${(await reach.newest()).id}/acknowledge`);
    await reach.read({ temperature: 38 });
    await server.deliver();
    expect(texts().slice(4)).toEqual(['too high', 'used up']);
    expect(await farm.post(`${CONTACTS}/${id}/test`)).toMatchObject({ problem: 'cap_reached' });
    expect((await farm.summary()).nobody_reachable).toBe(true);

    await server.run(DAY - 2 * HOUR);
    await server.deliver();
    expect((await farm.summary()).nobody_reachable).toBe(false);
  });
});

it('is answered by the link in a text, which a preview does not trigger', async () => {
  const reach = await startReachableFarm({}, '<script>');
  const { server, twilio, newest } = reach;
  await reach.addPhone('sms', PHONE);
  await reach.addPhone('voice', PHONE);
  await reach.read(HOT);
  const link = linkIn(twilio.sent[0].Body);
  await fetch(link, { method: 'HEAD' });
  const page = await (await fetch(link)).text();
  expect(page).toMatch(/&#60;script&#62;: Temperature too high.*<form method="post">/);
  expect((await newest()).acknowledged_at).toBeNull();

  const asBrowser = {
    method: 'POST',
    headers: { accept: 'text/html' },
    body: new URLSearchParams(),
  };
  expect(await (await fetch(link, asBrowser)).text()).toContain(
    `Acknowledged by ${reach.farm.username}`,
  );
  await server.deliver(5 * MINUTE);
  expect(twilio.heard()).toEqual([SMS]);
  server.clock.advance(DAY);
  expect((await fetch(link)).status).toBe(410);
});

it.runIf(IS_SWEEP)(
  'moves on when Telegram hangs, as soon as the first attempt times out',
  async () => {
    const reach = await startReachableFarm();
    await reach.linkChat(11);
    await reach.addPhone('sms', PHONE);
    reach.telegram.state = 'hanging';
    await reach.read(HOT);
    await reach.server.deliver();
    expect(reach.twilio.heard()).toEqual([SMS]);
  },
);

it('sends WhatsApp by its template, and calls at once when it is not delivered', async () => {
  const reach = await startReachableFarm({}, '*House_1*');
  const { server, twilio, admin, farm } = reach;
  const id = await reach.addPhone('whatsapp', PHONE);
  await reach.addPhone('voice', PHONE);
  await reach.read(HOT);
  await server.deliver(5 * SECOND);
  expect(twilio.heard()).toEqual([`Messages whatsapp:${PHONE}`, CALL]);
  expect((await reach.contacts()).find((each) => each.id === id).last).toMatchObject({
    problem: 'undelivered',
    detail: 'Twilio 63016',
  });

  await admin.put('/admin/channels/twilio', { ...TWILIO_ACCOUNT, whatsapp_template: 'HX1' });
  await reach.read(HOT, 10 * MINUTE);
  const text = JSON.parse(
    twilio.sent.find(({ ContentSid }) => ContentSid === 'HX1').ContentVariables,
  )[1];
  expect(text).toMatch(/^∗House＿1∗: /);
  await fetch(linkIn(text), { method: 'POST' });
  expect((await reach.newest()).acknowledged_by).toBe(farm.username);
});

it('carries only critical alarms unless asked, and nothing for a farm that is not allowed', async () => {
  const reach = await startReachableFarm();
  const { farm, twilio } = reach;
  const id = await reach.addPhone('sms', PHONE);
  await reach.read({ humidity: 95 });
  expect(await reach.newest()).toMatchObject({ severity: 'warning' });
  expect(await reach.timeline()).toContainEqual(expect.objectContaining({ reason: 'unreachable' }));
  await farm.put(`${CONTACTS}/${id}`, { critical_only: false });
  await reach.read({ humidity: 5 });
  expect(twilio.sent.map(({ Body }) => Body)).toEqual([
    expect.stringContaining('Humidity too low'),
  ]);

  await reach.allow(null);
  await reach.read(HOT);
  expect(twilio.sent).toHaveLength(1);
  const body = { channel: 'voice', phone: PHONE };
  expectError(await farm.call('POST', CONTACTS, { body }), 409, 'channel_not_allowed');
});

it('tries again after a refusal for speed or a hang, and pays only for what was accepted', async () => {
  const reach = await startReachableFarm();
  const { server, farm, twilio } = reach;
  await reach.addPhone('sms', PHONE);
  twilio.refusals.push([429, 20429]);
  await reach.read(HOT);
  expect((await reach.timeline()).at(-1)).toMatchObject({
    status: 'retrying',
    detail: 'Twilio 20429',
  });
  twilio.isHanging = true;
  await server.pass(2 * SECOND);
  await expect.poll(async () => (await reach.timeline()).at(-1).attempts).toBe(2);
  await server.stop();
  twilio.isHanging = false;
  await server.start();
  await server.deliver(4 * SECOND);
  expect(twilio.heard()).toEqual([SMS]);
  expect((await farm.get(CONTACTS)).allowance.used_today).toBe(2);
});

it('sends nothing to a number before its code, and limits codes and guesses', async () => {
  const { server, farm, twilio, read, admin } = await startReachableFarm();
  const add = (phone: string) => farm.call('POST', CONTACTS, { body: { channel: 'sms', phone } });
  expectError(await add('0100 123 4567'), 400, 'invalid_phone', /country code/);
  twilio.refusals.push([400, 21408]);
  expectError(await add(PHONE), 409, 'code_not_sent', /21408/);
  const { id } = (await add(PHONE)).body;
  await read(HOT);
  expect(twilio.sent).toHaveLength(1);

  const guess = (code: string) =>
    farm.call('POST', `${CONTACTS}/${id}/confirm`, { body: { code } });
  for (let tries = 0; tries < 5; tries += 1) expectError(await guess('000000'), 400, 'wrong_code');
  expectError(await guess(/\d{6}/.exec(twilio.sent[0].Body)?.[0] ?? ''), 429, 'rate_limited');
  for (let tries = 0; tries < 4; tries += 1) expect((await add(PHONE)).status).toBe(201);
  expectError(await add(PHONE), 429, 'rate_limited');
  const passwords = { current_password: farm.password, new_password: 'chosen-again' };
  await farm.post('/auth/change-password', passwords);
  const again = await server.signIn(farm.username, passwords.new_password);
  const other = { body: { channel: 'sms', phone: OTHER_PHONE } };
  expectError(await again.call('POST', CONTACTS, other), 429, 'rate_limited');
  const body = { ...TWILIO_ACCOUNT, auth_token: 'wrong' };
  expectError(await admin.call('PUT', '/admin/channels/twilio', { body }), 400, 'service_refused');
});

describeEachDatabase("Twilio's account", (newDatabase) => {
  it('tells of a code that fails later, shows as failing, and keeps its cap in any zone', async () => {
    const { server, farm, twilio, admin, contacts } = await startReachableFarm({
      databaseUrl: await newDatabase(),
    });
    const add = (channel: string) =>
      farm.call('POST', CONTACTS, { body: { channel, phone: PHONE } });
    const problem = async () => (await admin.get('/admin/channels')).twilio.problem;
    twilio.refusals.push([401, 20003]);
    expectError(await add('sms'), 409, 'code_not_sent');
    expect(await problem()).toBe('bad_credentials');
    await add('sms');
    await add('whatsapp');
    expect(await problem()).toBeNull();
    await server.deliver(5 * SECOND);
    expect((await contacts()).find(({ channel }: Json) => channel === 'whatsapp')).toMatchObject({
      confirmed: false,
      last: { status: 'failed', detail: 'Twilio 63016' },
    });
    expect((await farm.summary()).reach_untested).toBe(true);

    async function usedIn(timezone: string) {
      await farm.put('/farm', { timezone });
      await add('sms');
      return (await farm.get(CONTACTS)).allowance.used_today;
    }
    const used = await usedIn('Pacific/Kiritimati');
    expect(await usedIn('Pacific/Pago_Pago')).toBe(used + 1);
    await server.deliver(-HOUR);
    expect(await usedIn('Pacific/Pago_Pago')).toBe(1);
  });
});

it("accepts the signature that Twilio's own libraries test with", () => {
  const url = 'https://mycompany.com/myapp.php?foo=1&bar=2';
  const form = new URLSearchParams({
    To: '+18005551212',
    CallSid: 'CA1234567890ABCDE',
    Caller: '+14158675309',
    Digits: '1234',
    From: '+14158675309',
  });
  const signature = 'RSOYDt4T1cUTdK1PDd93/VVr8B8=';
  expect(isFromTwilio('12345', { url, form, signature })).toBe(true);
  const withPort = url.replace('.com', '.com:8443');
  expect(isFromTwilio('12345', { url: withPort, form, signature })).toBe(true);
  expect(isFromTwilio('54321', { url, form, signature })).toBe(false);
});
