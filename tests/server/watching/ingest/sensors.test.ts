import { expect, it } from 'vitest';
import type { Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, expectError, HOUR, PROMPT } from '../../../support/house';
import { chirpStack, EUI, thingsStack } from '../../../support/sender-samples';
import { sensorsOf } from './sensor-lines';

function reversed(sent: unknown): unknown {
  if (typeof sent !== 'object' || sent === null || Array.isArray(sent)) return sent;
  const entries = Object.entries(sent).map(([key, each]) => [key, reversed(each)]);
  return Object.fromEntries(entries.reverse());
}

const probes = (...each: [Id: string, Temperature: number][]) => ({
  Time: '1970-01-01T00:00:12',
  ...Object.fromEntries(
    each.map(([Id, Temperature], place) => [`DS18B20-${place + 1}`, { Id, Temperature }]),
  ),
});

const MESSAGES: [title: string, body: unknown, sensors: string[]][] = [
  [
    'numbered fields',
    { temp1: 25.1, temp3: 38.9 },
    ['temp1 temperature alarm 25.1', 'temp3 temperature alarm 38.9'],
  ],
  [
    'fields named for places',
    { temp_far_end: 38.9, Temp_Red: 25, temp_probe: 'DS18B20', grow_out_temp: 24 },
    [
      'Temp_Red temperature alarm 25',
      'grow_out_temp temperature alarm 24',
      'temp_far_end temperature alarm 38.9',
    ],
  ],
  [
    'the weather',
    { temperature: 36, outside_temperature: 5, temp_out: 6, outdoor_humidity: 90 },
    [
      'outdoor_humidity humidity outside 90',
      'outside_temperature temperature outside 5',
      'temp_out temperature outside 6',
      'temperature temperature alarm 36',
    ],
  ],
  [
    "a gas sensor's own air",
    { scd41_temperature: 29, scd41_humidity: 50, scd41_co2: 900, temp: 36 },
    [
      'scd41_co2 co2 alarm 900',
      'scd41_humidity humidity alarm 50',
      'scd41_temperature temperature record 29',
      'temp temperature alarm 36',
    ],
  ],
  [
    'what is no sensor',
    {
      temp: 36,
      cpu_temp: 60,
      dew_point: 12,
      temp_setpoint: 24,
      pressure: 1013,
      power: 1,
      water_temp: 15,
      water_level: 3,
      mains_voltage: 230,
      uptime: 9,
    },
    ['temp temperature alarm 36'],
  ],
  [
    'meters and contacts',
    { temp: 36, water: 1200, static_pressure: 25, mains: true, generator: 0 },
    [
      'generator generator alarm 0',
      'mains mains alarm 1',
      'static_pressure static_pressure alarm 25',
      'temp temperature alarm 36',
      'water water alarm 1200',
    ],
  ],
  [
    'Tasmota',
    {
      ...probes(['0316A279', 36.2], ['0416B380', 23.4]),
      ANALOG: { Temperature: 27.9 },
      MHZ19B: { CarbonDioxide: 900, Temperature: 30 },
    },
    [
      '0316A279 temperature alarm 36.2',
      '0416B380 temperature alarm 23.4',
      'ANALOG temperature record 27.9',
      'MHZ19B co2 alarm 900',
      'MHZ19B temperature record 30',
    ],
  ],
  [
    "Tasmota's Zigbee bridge",
    {
      ZbReceived: {
        '0x1A2B': { Device: '0x1A2B', Temperature: 36.5, Humidity: 58 },
        '0x3C4D': { Device: '0x3C4D', Name: 'Outside', Temperature: 4 },
      },
    },
    ['0x1A2B humidity alarm 58', '0x1A2B temperature alarm 36.5', '0x3C4D temperature outside 4'],
  ],
  [
    'Dragino',
    chirpStack({ BatV: 3.05, TempC_DS: 21.5, TempC_SHT: 36.1, Hum_SHT: 55, TempC1: 22 }),
    [
      'Hum_SHT humidity alarm 55',
      'TempC1 temperature alarm 22',
      'TempC_DS temperature alarm 21.5',
      'TempC_SHT temperature alarm 36.1',
    ],
  ],
  [
    "Milesight's channels",
    thingsStack({
      temperature_chn1: 24,
      temperature_chn2: 37,
      temperature_chn2_alarm: 'threshold',
    }),
    ['temperature_chn1 temperature alarm 24', 'temperature_chn2 temperature alarm 37'],
  ],
  [
    'SenseCAP',
    thingsStack({
      err: 0,
      messages: [
        [
          { measurementId: 4097, measurementValue: 36.5, type: 'Air Temperature' },
          { measurementId: '4100', measurementValue: 900, type: 'report_telemetry' },
          { measurementId: 4102, measurementValue: 9, type: 'Soil Temperature' },
        ],
      ],
    }),
    ['co2 co2 alarm 900', 'temperature temperature alarm 36.5'],
  ],
  [
    'Cayenne at The Things Stack',
    thingsStack({ temperature_1: 36, relative_humidity_2: 55, barometric_pressure_3: 1013 }),
    ['relative_humidity_2 humidity alarm 55', 'temperature_1 temperature alarm 36'],
  ],
  [
    'Cayenne at ChirpStack',
    chirpStack({
      temperatureSensor: { 1: 24, 2: 36 },
      humiditySensor: { 3: 55 },
      barometer: { 4: 1013 },
    }),
    [
      'humidity_3 humidity alarm 55',
      'temperature_1 temperature alarm 24',
      'temperature_2 temperature alarm 36',
    ],
  ],
  ["Shelly's status", { id: 100, tC: 36, tF: 96.8 }, ['temperature:100 temperature alarm 36']],
  [
    'Zigbee2MQTT',
    { temperature: 36.1, battery: 80, temperature_units: 'fahrenheit' },
    ['temperature temperature alarm 36.1'],
  ],
  [
    'SenML',
    [
      { bn: 'outside/', n: 'temperature', u: 'Cel', v: 5 },
      { bn: 'house1/', n: 'temperature', u: 'Cel', v: 36 },
      { n: 'mains', vb: true },
      { n: 'water', u: 'm3', v: 1.5 },
      { n: 'temp_uptime', v: 9 },
    ],
    [
      'house1/mains mains alarm 1',
      'house1/temperature temperature alarm 36',
      'house1/water water alarm 1500',
      'outside/temperature temperature outside 5',
    ],
  ],
  [
    'sensors by key',
    { sensors: { north: { temperature: 36, co2: 900 }, south: { temp_f: 77, temp2: 24 } } },
    [
      'north co2 alarm 900',
      'north temperature alarm 36',
      'south temp2 temperature alarm 24',
      'south temperature alarm 25',
    ],
  ],
];

describeServer('the sensors in a hot message', (server) => {
  it.for(MESSAGES)('are all kept, in any key order: %s', async ([, body, sensors]) => {
    for (const sent of [body, reversed(body)]) {
      const { farm, device, open } = await addHouse(server);
      await device.call('POST', '/ingest', { body: sent });
      expect([await sensorsOf(farm), await open()]).toEqual([sensors, ['temperature_high']]);
    }
  });

  it('keep their alarm when the hot probe dies and the other takes its number', async () => {
    const { farm, sendOnly, open } = await addHouse(server, PROMPT);
    await sendOnly(probes(['0316A279', 36.2], ['0416B380', 23.4]));
    for (let sent = 0; sent < 8; sent += 1) await sendOnly(probes(['0416B380', 23.5]));
    expect(await open()).toEqual(['sensor_malfunction', 'temperature_high']);
    expect(await sensorsOf(farm)).toContain('0416B380 temperature alarm 23.5');
  });

  it('raise no fault for a socket with no probe, which inherits no history', async () => {
    const { farm, device, sendOnly, open } = await addHouse(server);
    await device.sendHistory([{ timestamp: server.clock.iso(-HOUR), temperature: 25 }]);
    const [{ id }] = (await farm.get('/houses')).houses[0].sensors;
    for (let sent = 0; sent < 4; sent += 1) await sendOnly({ TempC_DS: 327.67, TempC_SHT: 36.1 });
    expect((await farm.get('/houses')).houses[0].sensors).toMatchObject([
      { id, key: 'TempC_SHT', status: 'high' },
      { key: 'TempC_DS', status: 'not_connected' },
    ]);
    expect(await open()).toEqual(['temperature_high']);
  });

  it("keep their own value where a file's plain column would be theirs too", async () => {
    const { device, sendOnly } = await addHouse(server);
    const north = (temperature: number) => ({ sensors: { north: { temperature } } });
    await sendOnly(north(22));
    await device.sendHistory([
      { timestamp: server.clock.iso(-2 * HOUR), ...north(21) },
      { timestamp: server.clock.iso(-HOUR), temperature: 30, ...north(23) },
    ]);
    expect((await device.readings()).map(({ temperature }) => temperature)).toEqual([21, 23, 22]);
  });

  it('fail one by one where their values are bare words', async () => {
    const { farm, device, open } = await addHouse(server);
    const raw =
      '{"note":"a:b,\\"c:d}","temperature":42,"humidity":ovf,"co2":None,"nh3": ,"mains":True}';
    await device.call('POST', '/ingest', { raw });
    expect(await sensorsOf(farm)).toEqual([
      'co2 co2 alarm null',
      'humidity humidity alarm null',
      'mains mains alarm 1',
      'nh3 ammonia alarm null',
      'temperature temperature alarm 42',
    ]);
    expect(await open()).toEqual(['temperature_high']);
  });

  it.for(['1970-01-01T00:00:00Z', 0])(
    'are not cooled by one last seen at %s',
    async (last_seen) => {
      const { device, sendOnly, open } = await addHouse(server);
      await sendOnly({ temperature: 36 });
      for (let sent = 0; sent < 5; sent += 1) {
        server.clock.advance(10_000);
        const answer = await device.call('POST', '/ingest', {
          body: { temperature: 24, last_seen },
        });
        expectError(answer, 400, 'no_usable_reading', /2000/);
      }
      expect([await open(), (await device.readings()).length]).toEqual([['temperature_high'], 1]);
    },
  );
});

describeServer('what else a device sends', (server) => {
  const named = (receipt: Json): string =>
    receipt.rejected.map((each: Json) => each.message).join();

  it('is refused by name where it is no sensor, and costs the rest nothing', async () => {
    const { farm, device } = await addHouse(server);
    const air = '{"temperature":25}';
    const raw = `{"co2":600,"sensors":{"__proto__":${air},"":${air},"${'k'.repeat(201)}":${air},"flat":24,"none":{},"co2":{"co2":700}}}`;
    const { body } = await device.call('POST', '/ingest', { raw });
    expect(named(body)).toMatch(/"".*"kkk.*"flat".*"none".*"co2"/);
    expect(await sensorsOf(farm)).toEqual(['__proto__ temperature alarm 25', 'co2 co2 alarm 600']);
    const list = await device.call('POST', '/ingest', { body: { sensors: [{ co2: 600 }] } });
    expectError(list, 400, 'no_usable_reading', /"sensors"/);
  });

  it('is refused by name past 200 sensors, and the known ones go on', async () => {
    const { farm, device, sendOnly, open } = await addHouse(server);
    const keys = Array.from({ length: 202 }, (_, index) => [`p${index}`, { temperature: 25 }]);
    expect(named(await sendOnly({ sensors: Object.fromEntries(keys) }))).toMatch(/: p200, p201/);
    const mixed = await sendOnly({ sensors: { p7: { temperature: 38 }, late: { co2: 600 } } });
    expect([mixed.accepted, named(mixed)]).toEqual([1, expect.stringContaining('late')]);
    const alone = await sendOnly({ temp9: 25 });
    expect([alone.accepted, named(alone)]).toEqual([0, expect.stringContaining('temp9')]);
    expect((await farm.get(`${device.path}/messages`)).messages[0].outcome).toBe('refused');
    expect([(await sensorsOf(farm)).length, await open()]).toEqual([200, ['temperature_high']]);
  });

  it('may be only its battery, which is kept and is no sign of life', async () => {
    const { device, sendOnly, open } = await addHouse(server, PROMPT);
    await sendOnly({ temperature: 25, battery: 3.6 });
    expect(await open()).toEqual([]);
    const receipt = await sendOnly({ battery: 9, rssi: -71, firmware: '1.2' }, 70_000);
    expect(receipt).toMatchObject({ accepted: 0, rejected: [] });
    expect(await open()).toEqual(['battery_low', 'device_offline']);
    await sendOnly({ deviceInfo: { devEui: EUI }, batteryLevel: 88 });
    expect([await open(), (await device.latest()).online]).toEqual([['device_offline'], false]);
  });

  it('is offered for mapping, and is then a sensor until that is undone', async () => {
    const { farm, device, open } = await addHouse(server, { device_id: EUI });
    const webhook = server.as((await farm.post('/lorawan/key')).key);
    const path = `${device.path}/connection`;
    const uplink = async (payload: object) => {
      server.clock.advance(10_000);
      await webhook.post('/ingest', thingsStack(payload));
    };
    await uplink({ co2: 600 });
    await uplink({ field1: 37.5, data: { level: 3 }, mode: 'auto' });
    expect(await farm.get(path)).toMatchObject({
      not_understood: true,
      numbers: [{ key: 'data.level' }, { key: 'field1', example: 37.5, metric: null }],
    });
    const unheard = { mapping: { key: 'field2', metric: 'co2' } };
    expectError(await farm.call('PUT', path, { body: unheard }), 400, 'invalid_input', /field2/);

    await farm.put(path, { mapping: { key: 'field1', metric: 'temperature' } });
    await uplink({ field1: 37.6 });
    expect(await sensorsOf(farm)).toContain('field1 temperature alarm 37.6');
    expect([await open(), (await farm.get(path)).not_understood]).toEqual([
      ['temperature_high'],
      false,
    ]);
    await farm.put(path, { mapping: { key: 'field1', metric: null } });
    expect(await open()).toEqual([]);

    const { sensors } = (await farm.get(`/houses/${device.houseId}`)).house;
    await farm.put(`/sensors/${sensors.find(({ key }) => key === 'field1').id}`, {
      use: 'outside',
    });
    for (const metric of ['temperature', null, 'temperature'])
      await farm.put(path, { mapping: { key: 'field1', metric } });
    expect(await sensorsOf(farm)).toContain('field1 temperature outside 37.6');
  });
});
