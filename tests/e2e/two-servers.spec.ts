import { expect } from '@playwright/test';
import { createApi, type Json } from '../support/api';
import { type BuiltServer, startBuiltServer } from '../support/built-server';
import { assertNothingLost, startLoad } from '../support/load';
import { startOwnPostgres } from '../support/postgres';
import { openWebhook, startReceiver } from '../support/receiver';
import { test } from './fixtures';

const PATIENTLY = { timeout: 60_000 };

const endings: (() => Promise<unknown>)[] = [];
test.afterEach(async () => {
  for (const end of endings.splice(0).reverse()) await end();
});

async function startOn(FARM_DATABASE_URL: string) {
  const env = { FARM_DATABASE_URL, FARM_ALLOW_PRIVATE_TARGETS: 'true' };
  const server = await startBuiltServer({ env });
  endings.push(server.close);
  return server;
}

const healthOf = async ({ url }: BuiltServer) => (await fetch(`${url}/healthz`)).status;

test('two servers lose nothing when one is killed and PostgreSQL then crashes', async ({
  page,
  browserConsole,
}) => {
  test.setTimeout(180_000);
  browserConsole.allow(/Failed to load resource: .* 503/);
  const postgres = await startOwnPostgres();
  if (!postgres) return test.skip(true, 'PostgreSQL is not installed');
  const webhook = await startReceiver();
  endings.push(postgres.stop, webhook.close);
  const databaseUrl = await postgres.addDatabase();
  const [doomed, survivor] = await Promise.all([startOn(databaseUrl), startOn(databaseUrl)]);

  const farm = await createApi(survivor.url, survivor.adminPassword).addFarm();
  const { secret } = await farm.post('/webhooks', { url: webhook.url });
  // So long a window keeps a slow machine from adding alarms of its own.
  const addHouse = () => farm.addDevice({ settings: { offlineAfterSeconds: 7200 } });
  const [early, atKill, inOutage] = await Promise.all([addHouse(), addHouse(), addHouse()]);
  const houses = [early, atKill, inOutage];
  const load = startLoad([doomed.url, survivor.url], houses, 2);
  endings.push(load.stop);
  const shown = (house: typeof early, status: string) =>
    page
      .locator(`[data-device="${house.deviceId}"][data-metric=temperature][data-status=${status}]`)
      .first();
  endings.push(() => page.close());
  await page.goto(`${survivor.url}/kiosk#token=${(await farm.addToken()).token}`);
  await expect(shown(early, 'normal')).toBeVisible(PATIENTLY);

  load.heat(early);
  await expect(shown(early, 'high')).toBeVisible(PATIENTLY);
  await expect.poll(() => webhook.requests.length, PATIENTLY).toBe(1);
  load.heat(atKill);
  await doomed.kill();
  await load.untilMoreAccepted(50);

  await postgres.crash();
  load.heat(inOutage);
  await expect.poll(() => healthOf(survivor), PATIENTLY).toBe(503);
  await expect(page.getByText(/cannot reach its database/)).toBeVisible(PATIENTLY);
  await postgres.start();
  await expect(shown(inOutage, 'high')).toBeAttached(PATIENTLY);
  await expect.poll(() => healthOf(survivor), PATIENTLY).toBe(200);
  await load.stop();

  expect([...load.statuses].sort()).toEqual([200, 503]);
  await assertNothingLost(farm, load.accepted);
  const expected = houses.map(({ deviceId }) => `${deviceId} temperature_high`).sort();
  const named = (alerts: Json[]) =>
    alerts.map((each) => `${each.device_id} ${each.alert_type}`).sort();
  expect(named((await farm.get('/sensor-alerts')).alerts)).toEqual(expected);
  // A message that was in flight at a crash may come again, but under the same id.
  const delivered = () => {
    const events = webhook.requests.map((request) => openWebhook(request, secret));
    return named([...new Map(events.map(({ id, alert }) => [id, alert])).values()]);
  };
  await expect.poll(delivered, PATIENTLY).toEqual(expected);
});
