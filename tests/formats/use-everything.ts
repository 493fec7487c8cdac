/** Puts something in every table, through the routes. */
import { createCaller, GOOD_AIR, movingAir, type TestFarm } from '../support/api';
import { addHouse, MINUTE, SECOND } from '../support/house';
import { connectDevice } from '../support/mqtt-device';
import { addOrganisation } from '../support/organisation';
import { newBrowserKeys } from '../support/push-service';
import { CONTACTS, type startReachableFarm } from '../support/reach';
import { addMember } from '../support/team';
import type { TestServer } from '../support/test-server';
import type { FormatNotes } from './stored-format';

type Grower = Awaited<ReturnType<typeof startReachableFarm>>;

async function addFactoryKey(server: TestServer) {
  const { id, device_serial } = await server.addSerial();
  const made = await (await server.admin()).post(`/admin/registered-devices/${id}/key`);
  return { serial: device_serial as string, key: made.device_key as string };
}

/** A paused house, a silent one, a deleted one, and one that lives on its factory key. */
async function addOtherHouses(server: TestServer, farm: TestFarm) {
  const kept = await addFactoryKey(server);
  const replaced = [await addFactoryKey(server), await addFactoryKey(server)] as const;
  await farm.post('/devices', { device_id: 'factory', device_serial: kept.serial, name: 'New' });
  const paused = await farm.addDevice({ name: 'Paused', device_serial: replaced[0].serial });
  const deleted = await farm.addDevice({ name: 'Deleted', device_serial: replaced[1].serial });
  const silent = await farm.addDevice({ name: 'Silent', settings: { offlineAfterSeconds: 60 } });
  for (const device of [paused, deleted, silent]) await device.send();
  await farm.put(`${paused.path}/mode`, { mode: 'paused', minutes: 60 });
  await farm.delete(deleted.path);
  return { paused, factoryKey: kept.key, replacedKeys: [...replaced] };
}

/** A grower who is told by chat and phone, belongs to an organisation, and has several probes. */
async function useGrowersFarm(grower: Grower) {
  const { server, farm, device, admin } = grower;
  await grower.linkChat(11);
  await grower.linkChat(-22);
  await grower.addPhone('sms', '+201000000001');
  await farm.post(CONTACTS, { channel: 'voice', phone: '+201000000002' });
  await farm.post('/notifications/test-alarm');

  const organisation = await addOrganisation(server, 'دواجن الدلتا');
  const farmId = await organisation.take(farm);
  await organisation.manager.put(`${organisation.path}/alarms`, { farms: [farmId] });
  await organisation.addWall();
  await farm.put('/team/support', { hours: 2 });
  await createCaller(server.url, admin.token, farmId).get('/dashboard/summary');

  const past = Array.from({ length: 100 }, (_, step) => ({
    ...movingAir(step),
    timestamp: server.clock.iso((step - 200) * MINUTE),
  }));
  await farm.post(`${device.path}/history?import=1&file=barn.csv`, past);
  await grower.read({
    sensors: { inlet: { temperature: 24 }, end: { temperature: -127 } },
    fan: 3,
  });
  const { client } = await connectDevice(server.mqttPort ?? 0, {
    username: 'a',
    password: device.key,
  });
  const announcement = { dev_cla: 'temperature', unit_of_meas: '°F', stat_t: 'barn/end/state' };
  await client.publishAsync('homeassistant/sensor/barn/end/config', JSON.stringify(announcement), {
    qos: 1,
  });
  await client.endAsync();
  await server.pack();
  return farm.token;
}

/** No name resolves, so messages go only to the stand-ins. */
export async function useEverything(grower: Grower): Promise<Omit<FormatNotes, 'answers'>> {
  const { server } = grower;
  const growersToken = await useGrowersFarm(grower);
  const { farm, device, report } = await addHouse(server, {
    name: 'عنبر ١',
    settings: { co2High: 3000 },
  });
  const admin = await server.admin();
  await admin.put('/admin/own-sensors', { for_everyone: true });
  await admin.post('/admin/mqtt/bindings', { device_serial: device.serial, topic: 'barn' });
  await admin.post(`/auth/users/${farm.user.id}/reset-link`);
  await server.register();
  await server.anonymous.call('POST', '/auth/login', {
    body: { username: 'x', password: 'wrong' },
  });
  await server.anonymous.post('/pairings', { origin: 'http://farm.example' });

  await farm.put('/farm', { name: 'مزرعة النيل', timezone: 'Africa/Cairo' });
  await farm.post('/lorawan/key');
  await farm.post('/displays', { name: 'Office', settings: { sound: true } });
  await farm.post('/webhooks', { url: 'https://hook.invalid/' });
  await farm.put('/notifications/settings', { language: 'ar' });
  const subscription = { endpoint: 'https://push.invalid/1', keys: newBrowserKeys().keys };
  await farm.post('/notifications/subscribe', { subscription, userAgent: 'Test' });
  await farm.post('/team/invitations', { role: 'worker' });
  const member = await addMember(server, farm, 'manager', { ends_on: '2027-01-01' });
  await farm.put('/team/escalation', { people: [farm.user.id, member.id], minutes: 10 });
  await farm.post('/flocks', { devices: [device.id], placed_on: '2026-05-01', preset: 'ross' });
  await farm.put(`${device.path}/connection`, { eui: '24E124136B502217', offsets: { co2: -50 } });
  const { paused, ...keys } = await addOtherHouses(server, farm);

  await device.sendHistory([
    { ...GOOD_AIR, timestamp: server.clock.iso(-MINUTE), temperature: -127 },
  ]);
  for (const ammonia of [40, 5, 5, 5, 5]) {
    await report({ temperature: 21, ammonia }, 20 * SECOND);
    await paused.send();
    await server.deliver();
  }
  await report({ temperature: 21, ammonia: 35 });
  const [stuffy] = await device.alerts();
  await member.post(`/sensor-alerts/${stuffy.id}/acknowledge`, { note: 'On my way' });
  await farm.put('/sensor-alerts/mark-all-read');
  const tokens = {
    owner: farm.token,
    grower: growersToken,
    admin: admin.token,
    display: (await farm.addToken()).token,
    embed: (await farm.addToken({ kind: 'embed', devices: [device.id], expires_in: 3600 })).token,
  };

  // What follows is only in the journal, as a power cut leaves it.
  await server.restart();
  await report({ temperature: 38.25, ammonia: 35 });
  await server.deliver();
  await farm.post(`${device.path}/restart`);
  const now = server.clock.now();
  return { now, username: farm.username, tokens, deviceKey: device.key, ...keys };
}
