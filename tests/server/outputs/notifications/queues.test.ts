import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it, onTestFinished, vi } from 'vitest';
import { GOOD_AIR } from '../../../support/api';
import { MINUTE, SECOND } from '../../../support/house';
import {
  addWatchedHouse,
  addWebhook,
  PATIENT,
  startMailingServer,
} from '../../../support/listeners';
import { addMember, join as joinFarm } from '../../../support/team';
import type { TestServer } from '../../../support/test-server';

function openDatabase({ dataDir }: TestServer) {
  const database = new Sqlite(join(dataDir, 'farm-climate.db'), { fileMustExist: true });
  onTestFinished(() => void database.exec("update alarms set details = '{}'").close());
  return database;
}

type House = Awaited<ReturnType<typeof addWatchedHouse>>;

async function addAlarms({ farm }: House, count: number, values: object) {
  for (let made = 0; made < count; made++) {
    await (await farm.addDevice(PATIENT)).send({ ...GOOD_AIR, ...values });
  }
}

it('sends a new critical alarm before warnings, and before alarms that are over', async () => {
  const { server } = await startMailingServer();
  const house = await addWatchedHouse(server);
  const hook = await addWebhook(house.farm);
  hook.answer = 503;
  await addAlarms(house, 3, { humidity: 80 });
  await house.report({ temperature: 31 }, 1);
  await house.report({}, 1);
  await addAlarms(house, 1, { temperature: 42 });
  await server.deliver();
  Object.assign(hook, { answer: 200, requests: [] });
  await server.deliver(MINUTE);
  expect(hook.events().map(({ alert }) => alert.value)).toEqual([42, 80, 80, 80, 31, 31]);
});

it('lets farms take turns on a phone that they share', async () => {
  const { server } = await startMailingServer();
  const [busy, calm] = [await addWatchedHouse(server), await addWatchedHouse(server)];
  await joinFarm(server, calm.farm, busy.farm, 'worker');
  busy.browser.answer = 503;
  await addAlarms(busy, 5, { temperature: 35 });
  await addAlarms(calm, 1, { temperature: 42 });
  await server.deliver();
  Object.assign(busy.browser, { answer: 200, requests: [] });
  await server.deliver(MINUTE);
  const bodies = (await busy.browser.messages()).map(({ body }) => body);
  expect(bodies).toHaveLength(6);
  expect(bodies.slice(0, 2).join()).toContain('42.0');
});

it("leaves room for another farm's e-mail while one farm's all hang", async () => {
  const { server, mail } = await startMailingServer();
  const [busy, calm] = [await addWatchedHouse(server), await addWatchedHouse(server)];
  for (let member = 0; member < 20; member++) await addMember(server, busy.farm, 'worker');
  mail.answer = 'hang';
  await busy.report({ temperature: 35 });
  await vi.waitFor(() => expect(mail.mails.length).toBeGreaterThanOrEqual(10), 5 * SECOND);
  await calm.report({ temperature: 42 }, 0);
  await vi.waitFor(() => expect(mail.to(calm.farm.user.email)).toHaveLength(1), 5 * SECOND);
});

it('tells of other alarms, in any farm, while hundreds of notices cannot be decided', async () => {
  const { server } = await startMailingServer({ logLevel: 'silent' });
  const [broken, other] = [await addWatchedHouse(server), await addWatchedHouse(server)];
  await broken.read({ temperature: 35 });
  const database = openDatabase(server);
  database.exec(`
    update alarms set details = 'damaged';
    with recursive counter(n) as (select 1 union all select n + 1 from counter where n < 600)
    insert into notices (farm_id, alarm_id, sounding, listener, listener_name, event, created_at, due_at)
    select farm_id, alarm_id, 1, listener, listener_name, 'raised', 0, 0
    from notices, counter where event = 'raised'`);
  await addAlarms(broken, 1, { temperature: 42 });
  await other.read({ temperature: 42 });
  expect((await broken.browser.messages()).at(-1).body).toContain('42.0');
  expect(await other.browser.heard()).toEqual(['raised temperature_high']);
});

it('sends what is behind a delivery that cannot be claimed, or cannot be worded', async () => {
  const { server } = await startMailingServer({ logLevel: 'silent' });
  const house = await addWatchedHouse(server, { emailEnabled: false });
  house.browser.answer = 503;
  for (const temperature of [35, 36, 42]) await addAlarms(house, 1, { temperature });
  await server.deliver();
  openDatabase(server).exec(`
    update alarms set details = 'damaged' where value = 36;
    create trigger stuck before update on deliveries when old.number = 1
    begin select raise(abort, 'stuck'); end`);
  Object.assign(house.browser, { answer: 200, requests: [] });
  await server.deliver(10 * SECOND);
  expect(await house.browser.messages()).toMatchObject([{ body: expect.stringContaining('42.0') }]);
});
