import { expect, it } from 'vitest';
import { signWebhook } from '../../../../src/server/outputs/notifications/channels/webhook';
import type { Json } from '../../../support/api';
import { describeEachDatabase } from '../../../support/both-databases';
import { expectError, MINUTE, PROMPT, SECOND } from '../../../support/house';
import { addWatchedHouse, addWebhook, startMailingServer } from '../../../support/listeners';

describeEachDatabase('with no browser open', (newDatabase) => {
  it('a hot reading and a silent device arrive by push, e-mail and webhook', async () => {
    const { server, mail } = await startMailingServer({
      databaseUrl: await newDatabase(),
      publicUrl: 'https://farm.example',
    });
    const house = await addWatchedHouse(
      server,
      {},
      { device_id: 'north 1', name: 'North', ...PROMPT },
    );
    const hook = await addWebhook(house.farm);
    await house.read({ temperature: 35 });
    const alert = await house.newest();
    await server.deliver(MINUTE);

    expect(await house.browser.messages()).toMatchObject([
      {
        title: 'North: Temperature too high',
        body: expect.stringMatching(/35.0\s°C, above the limit of 30\s°C. Go to the house/),
        tag: alert.id,
        url: '/devices/north%201',
        requireInteraction: true,
      },
      { title: 'North: Device offline', body: expect.stringContaining('No data for 1 minute.') },
    ]);
    expect(house.browser.requests[0]?.headers.urgency).toBe('high');
    expect(mail.to(house.farm.user.email)).toMatchObject([
      {
        subject: 'North: Temperature too high',
        text: expect.stringContaining('https://farm.example/devices/north%201'),
        headers: { from: 'Farm Climate <alarms@farm.example>' },
      },
      { subject: 'North: Device offline' },
    ]);
    expect(hook.heard()).toEqual(['raised temperature_high', 'raised device_offline']);
    expect(hook.events()[0]).toMatchObject({ id: hook.requests[0]?.headers['webhook-id'], alert });
    const { paths } = await server.anonymous.get('/openapi.json');
    const [{ post }] = Object.values<Json>(paths['/api/webhooks'].post.callbacks.alarmEvent);
    const { required } = post.requestBody.content['application/json'].schema;
    expect(Object.keys(hook.events()[0])).toEqual([...required, 'acknowledge_url']);
  });

  it('a test alarm takes the same path, once, and its timeline shows each result', async () => {
    const { server, mail } = await startMailingServer({ databaseUrl: await newDatabase() });
    const { farm, browser } = await addWatchedHouse(server, {
      quietHours: { enabled: true, start: '00:00', end: '23:59' },
    });
    const hook = await addWebhook(farm);
    hook.answer = 410;
    const { alert } = await farm.post('/notifications/test-alarm');
    expectError(await farm.call('POST', '/notifications/test-alarm'), 429, 'rate_limited');
    await server.deliver();
    await server.deliver(10 * MINUTE);

    expect(await browser.heard()).toEqual(['raised test_alarm']);
    expect(mail.mails).toMatchObject([{ text: expect.stringContaining('Nothing is wrong') }]);
    expect((await farm.summary()).alarms).toEqual([]);
    const { timeline } = await farm.get(`/sensor-alerts/${alert.id}/timeline`);
    expect(timeline.slice(2, 5)).toMatchObject([
      { channel: 'push', to: farm.username, status: 'delivered', attempts: 1 },
      { channel: 'email', to: farm.username, status: 'delivered' },
      { channel: 'webhook', to: `127.0.0.1:${hook.port}`, status: 'failed', detail: 'HTTP 410' },
    ]);
  });
});

it("keeps line breaks and markup in a device's name as text in an e-mail", async () => {
  const { server, mail } = await startMailingServer();
  const name = '<b>Barn</b> & co\r\nBcc: other@example.com\r\n\r\n<img src=x>';
  const house = await addWatchedHouse(server, {}, { name });
  await house.read({ temperature: 35 });

  const title = '<b>Barn</b> & co Bcc: other@example.com <img src=x>: Temperature too high';
  expect(mail.mails).toMatchObject([{ to: [house.farm.user.email], subject: title }]);
  expect(mail.mails[0]?.headers).not.toHaveProperty('bcc');
  expect(mail.mails[0]?.text).toContain(title);
  expect(mail.mails[0]?.html).toContain('&#60;b&#62;Barn&#60;/b&#62; &#38; co');
  expect(mail.mails[0]?.html).not.toMatch(/<b>|<img/);
});

it("writes in the recipient's language", async () => {
  const { server, mail } = await startMailingServer();
  const house = await addWatchedHouse(server, { language: 'ar' }, { name: 'عنبر ١' });
  const hook = await addWebhook(house.farm);
  await house.read({ temperature: 35 });

  const [push] = await house.browser.messages();
  expect(push).toMatchObject({ lang: 'ar', dir: 'rtl', title: expect.stringContaining('عنبر ١') });
  expect(push.title + push.body + push.acknowledge.label).not.toMatch(/[a-z]/);
  expect(mail.mails).toMatchObject([
    { subject: push.title, html: expect.stringContaining('dir="rtl"') },
  ]);
  expect(hook.events()[0].text).toContain(push.body);
});

it('sends e-mail only to those who want it, and says why it cannot', async () => {
  const { server, mail } = await startMailingServer();
  const house = await addWatchedHouse(server, { emailEnabled: false });
  await house.read({ temperature: 35 });
  expect(await house.browser.heard()).toHaveLength(1);
  expect(mail.mails).toEqual([]);

  expect((await house.farm.get('/notifications/settings')).emailUnavailable).toBeNull();
  const admin = await server.admin();
  expect((await admin.get('/notifications/settings')).emailUnavailable).toBe('no_address');
});

it('tries a refused e-mail again under the same Message-ID', async () => {
  const { server, mail } = await startMailingServer();
  const house = await addWatchedHouse(server);
  mail.answer = 451;
  await house.read({ temperature: 35 });
  expect((await house.timeline()).at(-1)).toMatchObject({ status: 'retrying', detail: 'SMTP 451' });
  mail.answer = 250;
  await server.deliver(10 * SECOND);

  const [first, second] = mail.mails.map(({ headers }) => headers['message-id']);
  expect(second).toBe(first ?? 'a Message-ID');
  expect((await house.timeline()).at(-1)).toMatchObject({ status: 'delivered', attempts: 2 });
});

it("signs as the Standard Webhooks libraries' own example does", () => {
  const secret = 'whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw';
  expect(
    signWebhook(secret, 'msg_p5jXN8AQM9LWM0D4loKWxJek', 1614265330, '{"test": 2432232314}'),
  ).toBe('v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=');
});
