import { expect, it } from 'vitest';
import { describeEachDatabase } from '../../../support/both-databases';
import { expectError, HOUR, MINUTE, SECOND } from '../../../support/house';
import { addBrowser, addWebhook, closedAfterTest } from '../../../support/listeners';
import { startMailServer } from '../../../support/mail-server';
import { addOrganisation } from '../../../support/organisation';
import { CONTACTS, startReachableFarm } from '../../../support/reach';
import { startReceiver } from '../../../support/receiver';
import { startTestServer } from '../../../support/test-server';

const HOT = { temperature: 35 };

describeEachDatabase('The morning message', (newDatabase) => {
  it("gives each house's night once, by the farm's clock, and shows its failure", async () => {
    const reach = await startReachableFarm({ databaseUrl: await newDatabase() });
    const { server, farm, telegram, read } = reach;
    await farm.put('/farm', { name: 'Hill', timezone: 'Asia/Riyadh' });
    await farm.addDevice({ name: 'House 2' });
    await farm.put('/notifications/settings', { morning: { enabled: true, time: '06:30' } });
    await read({ temperature: 21.5, water: 1000 });
    await read({ ...HOT, water: 1100 }, 20 * MINUTE);
    await read({ water: 1250 }, 20 * MINUTE);
    await read({ water: 1340 }, 40 * MINUTE);
    await reach.linkChat(11);
    await server.deliver(9 * MINUTE);
    expect(telegram.inChat(11)).toHaveLength(1);

    await server.deliver(MINUTE);
    await server.restart();
    await server.deliver(MINUTE);
    expect(
      telegram
        .inChat(11)
        .slice(1)
        .map(({ text }) => text.replaceAll('\u00a0', ' ').split('\n')),
    ).toEqual([
      [
        'Hill: The last 12 hours',
        'House 1: Lowest 21.5 °C, highest 35.0 °C. Water: 340 L. 1 alarm.',
        'House 2: No temperature was received. No alarms.',
      ],
    ]);
    expect((await farm.get(CONTACTS)).morning).toMatchObject({ status: 'delivered' });

    telegram.state = 'down';
    await server.run(24 * HOUR);
    await server.deliver();
    const owner = await server.signIn(farm.username);
    expect((await owner.get(CONTACTS)).morning).toMatchObject({ status: 'retrying' });
  });

  it("goes to an organisation's people from the farms whose alarms they ask for", async () => {
    const reach = await startReachableFarm({ databaseUrl: await newDatabase() });
    const { server, farm, telegram } = reach;
    const { manager, path, take } = await addOrganisation(server);
    const other = await server.addFarm();
    await other.addDevice();
    await farm.put('/farm', { name: 'Hill' });
    await take(other);
    await manager.put(`${path}/alarms`, { farms: [await take(farm)] });
    await manager.put('/notifications/settings', { morning: { enabled: true, time: '02:30' } });
    await reach.linkChat(11, manager);
    await server.deliver(30 * MINUTE);
    await server.deliver(MINUTE);
    const notes = telegram.inChat(11).filter(({ text }) => text.includes('The last 12 hours'));
    expect(notes).toMatchObject([{ text: expect.stringMatching(/^Hill: /) }]);
  });
});

it('gives an e-mail and a webhook a link that answers their alarm alone', async () => {
  const mail = closedAfterTest(await startMailServer());
  const { server, farm, read, newest } = await startReachableFarm({ smtpUrl: mail.url });
  const hook = await addWebhook(farm);
  await read({ ammonia: 40 });
  await read({ ammonia: 40, ...HOT });
  const [gas, heat] = hook.events().map(({ acknowledge_url }) => acknowledge_url);
  expect((await fetch(heat)).status).toBe(200);
  await fetch(gas, { method: 'POST' });
  await server.deliver();
  expect(hook.events().at(-1)).toMatchObject({
    event: 'acknowledged',
    alert: { alert_type: 'ammonia_high' },
  });
  expect(hook.events().at(-1)).not.toHaveProperty('acknowledge_url');
  expect((await newest()).acknowledged_at).toBeNull();

  const link = /Acknowledge: (\S+)/.exec(mail.mails[1]?.text ?? '')?.[1] ?? '';
  await fetch(link, { method: 'POST' });
  expect((await newest()).acknowledged_by).toBe(farm.username);
});

it('counts a farm as tested only when a test has arrived', async () => {
  const { server, farm, read } = await startReachableFarm();
  const hook = await addWebhook(farm);
  await read(HOT);
  hook.answer = 500;
  await farm.post('/notifications/test-alarm');
  await server.deliver();
  expect((await farm.summary()).reach_untested).toBe(true);
  hook.answer = 200;
  await server.deliver(2 * SECOND);
  expect((await farm.summary()).reach_untested).toBe(false);
});

it("obeys a push service's Retry-After, and names no local host to it", async () => {
  const { server, farm, read } = await startReachableFarm({ publicUrl: 'https://farm.local' });
  const browser = await addBrowser(farm);
  Object.assign(browser, { answer: 429, headers: { 'retry-after': '60' } });
  await read(HOT);
  await server.deliver(59 * SECOND);
  expect(browser.requests).toHaveLength(1);
  await server.deliver(SECOND);
  expect(browser.requests).toHaveLength(2);
  const claims = browser.requests[0]?.headers.authorization?.split('.')[1] ?? '';
  expect(JSON.parse(Buffer.from(claims, 'base64url').toString()).sub).toBe(
    'mailto:farm-climate@example.com',
  );
});

it('has the admin set up and test the heartbeat, at no private address unless allowed', async () => {
  const path = '/admin/channels/heartbeat';
  const monitor = closedAfterTest(await startReceiver());
  const body = { url: `${monitor.url}/secret-check` };
  const strict = await closedAfterTest(await startTestServer()).admin();
  expectError(await strict.call('PUT', path, { body }), 400, 'private_address');

  const { server, admin } = await startReachableFarm();
  const saved = await admin.put(path, body);
  expect(saved.heartbeat).toMatchObject({ problem: null, at: server.clock.iso() });
  expect(JSON.stringify(saved)).not.toContain('secret-check');
  await server.deliver(MINUTE);
  await expect.poll(() => monitor.requests).toHaveLength(2);
  monitor.answer = 404;
  expect((await admin.post(`${path}/test`)).heartbeat.problem).toBe('refused');
  expect((await admin.delete(path)).heartbeat).toBeNull();
});
