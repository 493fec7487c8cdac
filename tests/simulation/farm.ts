/** One simulated farm: its people and channels, and the promise as they would check it. */
import type { Json } from '../support/api';
import { HOUR, MINUTE } from '../support/house';
import { subscribeBrowser } from '../support/push-service';
import { startReceiver } from '../support/receiver';
import type { TestServer } from '../support/test-server';
import type { Chance } from './chance';
import { createDevice, type Device, HIGH_LIMIT, type House, type Power, type Time } from './device';
import { type Breaks, checkHouse, sensorOf } from './screens';

/** Words that are true only of an alarm that is open and unanswered. */
const CALLS_FOR_HELP = /nobody has answered|Go to the house now|for a long time/;
const ALL_CLEAR = /The alarm ended at/;
const BACK_INSIDE_AT = /Latest reading: ([\d.]+)\s°C.*inside its limits/;
const DEVICE_KINDS = ['device_offline', 'sensor_malfunction', 'critical_failure'];

export interface Tally {
  broken: string[];
  screens: number;
  messages: number;
  alarms: number;
  /** Uses changed and devices moved. */
  changes: number;
}

interface Message {
  ids: string[];
  text: string;
  kind: string;
  channel: string;
  isTaken: boolean;
}

/** A critical alarm that nobody has heard of. */
interface Untold {
  /** When it was last excused. */
  since: number;
  /** A message up to this time was about it as a warning, and does not count. */
  after: number;
  kind: string;
  subject: string;
}

export async function createFarm(server: TestServer, chance: Chance, time: Time, tally: Tally) {
  const first = await server.addFarm();
  let owner: Pick<typeof first, 'get' | 'put' | 'post' | 'call'> = first;
  const devices: Device[] = [];
  for (let left = chance.pick([1, 1, 2, 3]); left > 0; left -= 1) {
    const shared = chance.is(0.6) ? devices.at(-1)?.house : undefined;
    const api = await first.addDevice({ name: `Box ${devices.length + 1}`, house_id: shared?.id });
    const house = shared ?? { id: api.houseId, pausedUntil: 0 };
    devices.push(createDevice(api, house, chance, time));
  }
  const phone = await subscribeBrowser(first);
  const hook = chance.is(0.5) ? await startReceiver() : null;
  if (hook) await owner.post('/webhooks', { url: hook.url });
  if (chance.is(0.3)) await owner.put('/team/escalation', { people: [first.user.id], minutes: 15 });
  const channels = hook ? [phone, hook] : [phone];

  const houseIds = new Set(devices.map(({ house }) => house.id));
  const untold = new Map<string, Untold>();
  /** How each alarm last stood on the screens, and when. */
  const seen = new Map<string, { severity: string; at: number }>();
  const toldAt = new Map<string, number>();
  let silenceToldAt = Number.NEGATIVE_INFINITY;
  let power: Power = 'mains';
  let open: Json[] = [];
  let isBusy = false;

  const breaks: Breaks = (promise, what) =>
    tally.broken.push(
      `${promise}, after ${time.elapsed / MINUTE} minutes: ${JSON.stringify(what)}`,
    );
  const houses = () => [...new Set(devices.map(({ house }) => house))];
  const devicesIn = (id: string) => devices.filter(({ house }) => house.id === id);

  async function takeMessages(): Promise<Message[]> {
    const pushes = (await phone.messages()).map(({ tag, title, body, alert_type }: Json) => ({
      ids: [tag],
      text: `${title}. ${body}`,
      kind: alert_type,
      channel: 'push',
      isTaken: phone.answer === 200,
    }));
    const posts = (hook?.requests ?? []).map(({ body }) => {
      const { alert, alerts = [alert], text } = JSON.parse(String(body));
      return {
        ids: alerts.map(({ id }: Json) => id),
        text,
        kind: alert.alert_type,
        channel: 'webhook',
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
    const lastWordsOnHeat = new Map<string, { house: string; text: string }>();
    for (const { ids, text, kind, channel, isTaken } of messages) {
      tally.messages += 1;
      const isSilence = kind === 'device_offline' || kind === 'connection_lost';
      if (isTaken) for (const id of ids) toldAt.set(id, time.elapsed);
      if (isTaken && isSilence) silenceToldAt = time.elapsed;
      const about = alerts.filter((alert: Json) =>
        isSilence
          ? alert.alert_type === 'device_offline' && text.includes(alert.house_name)
          : ids.includes(alert.id),
      );
      const needsHelp = about.some((alert: Json) => !alert.resolved_at && !alert.acknowledged_at);
      if (isSettled && CALLS_FOR_HELP.test(text) && !needsHelp) breaks('An untrue message', text);
      if (kind !== 'temperature_high') continue;
      if (Number(BACK_INSIDE_AT.exec(text)?.[1]) > HIGH_LIMIT) breaks('An untrue all-clear', text);
      const house = about[0]?.house_id;
      if (isTaken && isSettled) lastWordsOnHeat.set(channel + house, { house, text });
    }
    for (const { house, text } of lastWordsOnHeat.values()) {
      const isHot = devicesIn(house).some(({ probes }) => probes.some((probe) => probe.isHot));
      if (isHot && ALL_CLEAR.test(text)) breaks('An all-clear came last in a hot house', text);
    }
  }

  function noteCritical({ id, severity, alert_type: kind, device_id, house_id }: Json) {
    const before = seen.get(id);
    seen.set(id, { severity, at: time.elapsed });
    if (severity !== 'critical') untold.delete(id);
    if (severity !== 'critical' || before?.severity === 'critical') return;
    const subject = kind + (DEVICE_KINDS.includes(kind) ? device_id : house_id);
    // The new alarm's message speaks for the one before it.
    for (const [earlier, alarm] of untold) if (alarm.subject === subject) untold.delete(earlier);
    untold.set(id, { since: time.elapsed, after: before?.at ?? -1, kind, subject });
    tally.alarms += 1;
  }

  function checkReach(nobodyReachable: boolean) {
    for (const alarm of open) noteCritical(alarm);
    for (const [id, alarm] of untold) {
      const isOpen = open.some((each) => each.id === id);
      // One message speaks for a whole outage, and one that is over before it is told is no news.
      const isInOutage =
        alarm.kind === 'device_offline' && (!isOpen || silenceToldAt > alarm.since - 3 * HOUR);
      // So is the worsening of a warning that was told.
      const isTold = (toldAt.get(id) ?? -1) > (isOpen ? alarm.after : -1);
      if (isTold || isInOutage) untold.delete(id);
      else if (nobodyReachable) alarm.since = time.elapsed;
      else if (time.elapsed - alarm.since > 6 * MINUTE + time.stepMs) {
        breaks('An alarm that reached nobody', alarm);
        untold.delete(id);
      }
    }
  }

  async function pause(house: House) {
    const minutes = Math.ceil((chance.pick([2.5, 5.5]) * time.stepMs) / MINUTE);
    await owner.put(`/houses/${house.id}/mode`, { mode: 'paused', minutes });
    house.pausedUntil = time.elapsed + minutes * MINUTE;
    for (const device of devicesIn(house.id)) device.excuse();
  }

  async function changeUse(device: Device) {
    const probe = chance.pick(device.probes);
    if (probe.use === 'outside' || !probe.word) return;
    const sensor = sensorOf(await owner.get('/houses'), device, probe);
    probe.use = probe.use === 'alarm' ? chance.pick(['record', 'off'] as const) : 'alarm';
    // Nothing is owed for it until it reports in its new use.
    Object.assign(probe, { isHot: false, alarmId: undefined });
    await owner.put(`/sensors/${sensor.id}`, { use: probe.use });
    tally.changes += 1;
  }

  /** To another house, or else to a new one of its own. */
  async function move(device: Device) {
    const to = chance.pick(houses());
    const isLeaving = to === device.house;
    if (isLeaving && devicesIn(to.id).length === 1) return;
    await owner.put(device.api.path, { house_id: isLeaving ? null : to.id });
    const { houses: all } = await owner.get('/houses');
    const { id } = all.find((house: Json) => house.devices.includes(device.api.deviceId));
    houseIds.add(id);
    device.house = isLeaving ? { id, pausedUntil: 0 } : to;
    device.placement += 1;
    device.excuse();
    tally.changes += 1;
  }

  async function manage() {
    const unanswered = open.find((alarm) => !alarm.acknowledged_at);
    if (chance.is(0.3) && unanswered) {
      await owner.post(`/sensor-alerts/${unanswered.id}/acknowledge`, {});
      // Whoever answered has seen it, and the silent houses beside it.
      toldAt.set(unanswered.id, time.elapsed);
      if (unanswered.alert_type === 'device_offline') silenceToldAt = time.elapsed;
    }
    for (const house of houses()) if (chance.is(1 / 200)) await pause(house);
    // People mostly reach for the settings while something is wrong.
    const likelihood = open.length > 0 ? 1 / 40 : 1 / 200;
    for (const device of devices) {
      if (chance.is(likelihood)) await changeUse(device);
      if (chance.is(likelihood)) await move(device);
    }
  }

  return {
    checkMessages,
    async live(isServerUp: boolean) {
      // A channel's failure tests most while there is something to say.
      const failure = open.length > 0 ? 1 / 8 : 1 / 40;
      for (const channel of channels) {
        if (chance.is(channel.answer === 200 ? failure : 1 / 4))
          channel.answer = channel.answer === 200 ? 503 : 200;
      }
      if (chance.is(power === 'mains' ? 1 / 150 : 1 / 3)) {
        power =
          power === 'none'
            ? chance.pick(['mains', 'generator'] as const)
            : chance.pick(['mains', 'none'] as const);
      }
      if (isServerUp) await manage();
      for (const device of devices) isBusy = (await device.live(isServerUp, power)) || isBusy;
    },
    async checkScreens(upForMs: number) {
      const isCalm = !isBusy && open.length === 0 && untold.size === 0;
      isBusy = false;
      if (!chance.is(1 / 6) && isCalm) return;
      const summary = await owner.get('/dashboard/summary');
      tally.screens += 1;
      open = summary.alarms;
      for (const { id } of houses()) {
        const [device, ...others] = devicesIn(id);
        if (device) checkHouse([device, ...others], { summary, time, upForMs, breaks });
      }
      checkReach(summary.nobody_reachable);
    },
    /** The time that the server was down counts against no message, and may have ended a pause early. */
    async afterRestart() {
      for (const alarm of untold.values()) alarm.since = time.elapsed;
      if ((await owner.call('GET', '/auth/verify')).status !== 200)
        owner = await server.signIn(first.username);
      const { latest_readings } = await owner.get('/dashboard/summary');
      for (const { api, house } of devices) {
        const { mode } = latest_readings.find(({ id }: Json) => id === api.id);
        if (mode !== 'paused') house.pausedUntil = 0;
      }
    },
    async checkKept() {
      // Readings stay with the house where they were measured, even once it has no device.
      let kept = 0;
      for (const id of houseIds) {
        kept += (await owner.get(`/houses/${id}/readings?limit=10000`)).readings.length;
      }
      const accepted = devices.reduce((sum, device) => sum + device.accepted, 0);
      if (kept !== accepted) breaks('A lost reading', { accepted, kept });
    },
    close: () => Promise.all(channels.map((channel) => channel.close())),
  };
}
