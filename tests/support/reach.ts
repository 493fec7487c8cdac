import { expect, vi } from 'vitest';
import type { Caller, Json } from './api';
import { addHouse } from './house';
import { closedAfterTest, LOOPBACK_ALLOWED, PATIENT } from './listeners';
import { BOT_TOKEN, startTelegram } from './telegram';
import { startTestServer, type TestServerOptions } from './test-server';
import { startTwilio, TWILIO_ACCOUNT } from './twilio';

export const CONTACTS = '/notifications/contacts';
export const SOON = { timeout: 30_000, interval: 20 };

/** A server of the test's own with one house, and stand-ins for Telegram and Twilio beside it. */
export async function startReachableFarm(options: TestServerOptions = {}, name = 'House 1') {
  const telegram = closedAfterTest(await startTelegram());
  const twilio = closedAfterTest(await startTwilio());
  const settings = {
    ...LOOPBACK_ALLOWED,
    frozenAt: Date.parse('2026-06-10T02:00:00Z'),
    telegramApiUrl: telegram.url,
    twilioApiUrl: twilio.url,
    ...options,
  };
  const server = closedAfterTest(await startTestServer(settings));
  const house = await addHouse(server, { ...PATIENT, name });
  const admin = await server.admin();
  const farmId = (await house.farm.summary()).farm.id;
  const contacts = async (user: Caller = house.farm): Promise<Json[]> =>
    (await user.get(CONTACTS)).contacts;
  const newest = async () => (await house.device.alerts())[0];
  const allow = (daily_cap: number | null) =>
    admin.put(`/admin/channels/twilio/farms/${farmId}`, { daily_cap });
  await admin.put('/admin/channels/telegram', { token: BOT_TOKEN });
  await admin.put('/admin/channels/twilio', TWILIO_ACCOUNT);
  await allow(50);

  return {
    ...house,
    server,
    settings,
    admin,
    telegram,
    twilio,
    contacts,
    newest,
    allow,
    timeline: async (): Promise<Json[]> =>
      (await house.farm.get(`/sensor-alerts/${(await newest()).id}/timeline`)).timeline,
    /** Sends a reading, and waits for the messages that it brings. */
    async read(values: object = {}, afterMs?: number) {
      await house.report(values, afterMs);
      await server.deliver();
    },
    /** A negative id is a group's. Gives the contact's id once the bot has greeted the chat. */
    async linkChat(chatId: number, user: Caller = house.farm): Promise<string> {
      const { id, link } = await user.post(CONTACTS, { channel: 'telegram', group: chatId < 0 });
      telegram.open(link, chatId);
      await vi.waitFor(() => expect(telegram.inChat(chatId)).toHaveLength(1), SOON);
      return id;
    },
    /** Confirms it with its code, which is then left out of what Twilio has sent. */
    async addPhone(channel: string, phone: string, user: Caller = house.farm): Promise<string> {
      const { id } = await user.post(CONTACTS, { channel, phone });
      const { Body, Twiml, ContentVariables } = twilio.sent.pop();
      const code = /\d(, )?\d(, )?\d[\d, ]+/.exec(Body ?? Twiml ?? ContentVariables)?.[0];
      await user.post(`${CONTACTS}/${id}/confirm`, { code });
      return id;
    },
  };
}
