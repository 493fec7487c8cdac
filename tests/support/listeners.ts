import { onTestFinished } from 'vitest';
import type { Caller, DeviceFields, Json } from './api';
import { addHouse } from './house';
import { startMailServer } from './mail-server';
import { subscribeBrowser } from './push-service';
import { openWebhook, startReceiver } from './receiver';
import { startTestServer, type TestServer, type TestServerOptions } from './test-server';

export const LOOPBACK_ALLOWED = { allowPrivateTargets: true };
/** For a device that must not be called offline while a test lets time go by. */
export const PATIENT = { settings: { offlineAfterSeconds: 7200 } };

export function closedAfterTest<T extends { close(): Promise<void> }>(thing: T) {
  onTestFinished(() => thing.close());
  return thing;
}

export async function addBrowser(user: Caller) {
  const browser = closedAfterTest(await subscribeBrowser(user));
  /** Such as `raised temperature_high`. */
  const heard = async () =>
    (await browser.messages()).map((each) => `${each.event} ${each.alert_type}`);
  return Object.assign(browser, { heard });
}

export async function addWebhook(user: Caller, host = '127.0.0.1') {
  const receiver = closedAfterTest(await startReceiver());
  const { id, secret } = await user.post('/webhooks', {
    url: receiver.url.replace('127.0.0.1', host),
  });
  const events = (): Json[] => receiver.requests.map((request) => openWebhook(request, secret));
  const heard = () => events().map(({ event, alert }) => `${event} ${alert.alert_type}`);
  return Object.assign(receiver, { id, events, heard });
}

/** A house whose owner has one subscribed browser and these settings. */
export async function addWatchedHouse(
  server: TestServer,
  settings: object = {},
  fields: DeviceFields = PATIENT,
) {
  const house = await addHouse(server, fields);
  const browser = await addBrowser(house.farm);
  await house.farm.put('/notifications/settings', settings);
  // The farms of earlier tests would go on reminding ports that are closed, or taken anew.
  onTestFinished(async () => {
    const owner = await server.signIn(house.farm.username);
    await owner.put('/notifications/settings', { enabled: false });
    for (const { id } of (await owner.get('/webhooks')).webhooks)
      await owner.delete(`/webhooks/${id}`);
  });
  const newest = async () => (await house.device.alerts())[0];
  return {
    ...house,
    browser,
    newest,
    /** Sends a reading, and waits for the messages that it brings. */
    async read(values: object = {}, afterMs?: number) {
      await house.report(values, afterMs);
      await server.deliver();
    },
    acknowledge: async (body?: object) =>
      house.farm.post(`/sensor-alerts/${(await newest()).id}/acknowledge`, body),
    timeline: async (): Promise<Json[]> =>
      (await house.farm.get(`/sensor-alerts/${(await newest()).id}/timeline`)).timeline,
  };
}

/** A server of the test's own, with a mail server beside it. */
export async function startMailingServer(options: TestServerOptions = {}) {
  const mail = closedAfterTest(await startMailServer());
  const server = closedAfterTest(
    await startTestServer({
      ...LOOPBACK_ALLOWED,
      frozenAt: Date.parse('2026-06-10T12:00:00Z'),
      smtpUrl: mail.url,
      ...options,
    }),
  );
  return { server, mail };
}
