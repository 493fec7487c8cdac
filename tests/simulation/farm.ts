/** One simulated farm: its people and channels, and the promise as they would check it. */
import type { Json } from '../support/api';
import { HOUR, MINUTE } from '../support/house';
import { subscribeBrowser } from '../support/push-service';
import { startReceiver } from '../support/receiver';
import type { TestServer } from '../support/test-server';
import type { Chance } from './chance';
import { createHouse, type House, type Time } from './house';

/** Words that are true only of an alarm that is open and unanswered. */
const CALLS_FOR_HELP = /nobody has answered|Go to the house now|for a long time/;

export interface Tally {
  broken: string[];
  screens: number;
  messages: number;
  alarms: number;
}

export async function createFarm(server: TestServer, chance: Chance, time: Time, tally: Tally) {
  const first = await server.addFarm();
  let owner: Pick<typeof first, 'get' | 'put' | 'post' | 'call'> = first;
  const houses: House[] = [];
  for (let left = chance.pick([1, 1, 2, 3]); left > 0; left -= 1) {
    houses.push(createHouse(await first.addDevice(), chance, time));
  }
  const phone = await subscribeBrowser(first);
  const hook = chance.is(0.5) ? await startReceiver() : null;
  if (hook) await owner.post('/webhooks', { url: hook.url });
  if (chance.is(0.3)) await owner.put('/team/escalation', { people: [first.user.id], minutes: 15 });
  const channels = hook ? [phone, hook] : [phone];

  /** Critical alarms that nobody has heard of, with when they were last excused. */
  const untold = new Map<string, { since: number; kind: string; house: string }>();
  const seen = new Set<string>();
  const told = new Set<string>();
  let silenceToldAt = Number.NEGATIVE_INFINITY;
  let open: Json[] = [];
  let isBusy = false;

  const breaks = (promise: string, what: unknown) =>
    tally.broken.push(
      `${promise}, after ${time.elapsed / MINUTE} minutes: ${JSON.stringify(what)}`,
    );

  async function takeMessages() {
    const pushes = (await phone.messages()).map(({ tag, title, body, alert_type }: Json) => ({
      ids: [tag],
      text: `${title}. ${body}`,
      kind: alert_type,
      isTaken: phone.answer === 200,
    }));
    const posts = (hook?.requests ?? []).map(({ body }) => {
      const { alert, alerts = [alert], text } = JSON.parse(String(body));
      return {
        ids: alerts.map(({ id }: Json) => id),
        text,
        kind: alert.alert_type,
        isTaken: hook?.answer === 200,
      };
    });
    for (const channel of channels) channel.requests.length = 0;
    return [...pushes, ...posts];
  }

  /** `isSettled`: nothing has been sent to the server since the last look. */
  async function checkMessages(isSettled: boolean) {
    const messages = await takeMessages();
    if (messages.length === 0) return;
    const { alerts } = await owner.get('/sensor-alerts?limit=100');
    for (const { ids, text, kind, isTaken } of messages) {
      tally.messages += 1;
      const isSilence = kind === 'device_offline' || kind === 'connection_lost';
      if (isTaken) for (const id of ids) told.add(id);
      if (isTaken && isSilence) silenceToldAt = time.elapsed;
      const about = alerts.filter((alert: Json) =>
        isSilence
          ? alert.alert_type === 'device_offline' && text.includes(alert.device_name)
          : ids.includes(alert.id),
      );
      const needsHelp = about.some((alert: Json) => !alert.resolved_at && !alert.acknowledged_at);
      if (isSettled && CALLS_FOR_HELP.test(text) && !needsHelp) breaks('An untrue message', text);
    }
  }

  function checkHouse(house: House, shown: Json, upForMs: number) {
    const has = (kind: string) =>
      open.some((alarm) => alarm.device_id === shown.device_id && alarm.alert_type === kind);
    const silentMs = time.elapsed - house.heardAt;
    const isKnown = house.word === 'good' && silentMs <= house.trustedForMs() && !house.isPaused();
    const facts = { word: house.word, silentMs, shown: shown.statuses, mode: shown.mode };
    if (shown.statuses.temperature === 'normal' && !isKnown) breaks('Normal while unknown', facts);
    if (house.isPaused()) return;
    if (house.isHot && !has('temperature_high')) breaks('Heat with no alarm', facts);
    const waitedMs = Math.min(silentMs, upForMs);
    if (
      house.word &&
      waitedMs > Math.max(house.trustedForMs(), HOUR / 2) &&
      !has('device_offline')
    ) {
      breaks('Silence with no alarm', facts);
    }
  }

  function checkReach(nobodyReachable: boolean) {
    for (const { id, severity, alert_type: kind, device_id: house } of open) {
      if (severity !== 'critical' || seen.has(id)) continue;
      seen.add(id);
      untold.set(id, { since: time.elapsed, kind, house });
      tally.alarms += 1;
    }
    for (const [id, alarm] of untold) {
      const isOpen = open.some((each) => each.id === id);
      // One message speaks for a whole outage, and one that is over before it is told is no news.
      const isInOutage =
        alarm.kind === 'device_offline' && (!isOpen || silenceToldAt > alarm.since - 3 * HOUR);
      if (told.has(id) || isInOutage) untold.delete(id);
      else if (nobodyReachable) alarm.since = time.elapsed;
      else if (time.elapsed - alarm.since > 6 * MINUTE + time.stepMs) {
        breaks('An alarm that reached nobody', alarm);
        untold.delete(id);
      }
    }
  }

  return {
    checkMessages,
    async live(isServerUp: boolean) {
      for (const channel of channels) {
        if (chance.is(channel.answer === 200 ? 1 / 60 : 1 / 6))
          channel.answer = channel.answer === 200 ? 503 : 200;
      }
      const unanswered = open.find((alarm) => !alarm.acknowledged_at);
      if (chance.is(0.3) && isServerUp && unanswered) {
        await owner.post(`/sensor-alerts/${unanswered.id}/acknowledge`, {});
        // Whoever answered has seen it, and the silent houses beside it.
        told.add(unanswered.id);
        if (unanswered.alert_type === 'device_offline') silenceToldAt = time.elapsed;
      }
      for (const house of houses) {
        if (chance.is(1 / 200) && isServerUp) {
          const minutes = Math.ceil((chance.pick([2.5, 5.5]) * time.stepMs) / MINUTE);
          await owner.put(`${house.device.path}/mode`, { mode: 'paused', minutes });
          Object.assign(house, { pausedUntil: time.elapsed + minutes * MINUTE, isHot: false });
        }
        isBusy = (await house.live(isServerUp)) || isBusy;
      }
    },
    async checkScreens(upForMs: number) {
      const isCalm = !isBusy && open.length === 0 && untold.size === 0;
      isBusy = false;
      if (!chance.is(1 / 6) && isCalm) return;
      const summary = await owner.get('/dashboard/summary');
      tally.screens += 1;
      open = summary.alarms;
      for (const house of houses) {
        const shown = summary.latest_readings.find(({ id }: Json) => id === house.device.id);
        checkHouse(house, shown, upForMs);
      }
      checkReach(summary.nobody_reachable);
    },
    /** The time that the server was down counts against no message, and may have ended a pause early. */
    async afterRestart() {
      for (const alarm of untold.values()) alarm.since = time.elapsed;
      if ((await owner.call('GET', '/auth/verify')).status !== 200)
        owner = await server.signIn(first.username);
      const { latest_readings } = await owner.get('/dashboard/summary');
      for (const house of houses) {
        const { mode } = latest_readings.find(({ id }: Json) => id === house.device.id);
        if (mode !== 'paused') house.pausedUntil = 0;
      }
    },
    async checkKept() {
      const { devices } = await owner.get('/devices');
      for (const { device, accepted } of houses) {
        const kept = devices.find(({ id }: Json) => id === device.id).reading_count;
        if (kept !== accepted) breaks('A lost reading', { accepted, kept });
      }
    },
    close: () => Promise.all(channels.map((channel) => channel.close())),
  };
}
