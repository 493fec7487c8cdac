import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { addHouse, HOUR } from '../../../support/house';
import { connectDevice } from '../../../support/mqtt-device';
import { sensorsOf } from '../ingest/sensor-lines';

type Message = [topic: string, body: unknown];

const state = (name: string, value: unknown): Message => [`barn/sensor/${name}/state`, value];
const discovery = (name: string, fields: object): Message => [
  `homeassistant/sensor/barn/${name}/config`,
  { stat_t: `barn/sensor/${name}/state`, ...fields },
];
const radio = (id: number, fields: object): Message => [
  'rtl_433/events',
  { model: 'AmbientWeather-WH31E', id, channel: 'A', mic: 'CHECKSUM', ...fields },
];

const SENDERS: [title: string, messages: Message[], sensors: string[]][] = [
  [
    'ESPHome',
    [
      state('scd41_temperature', 29),
      state('temperature_far_end', 25),
      state('temperature_pen_a_wall', 26),
      state('outside_temperature', 3),
      ['barn/binary_sensor/mains/state', 'ON'],
      state('co2_monitor_uptime', 900),
      state('nh3_adc', 2),
      state('temp_probe_wifi_percent', 22),
    ],
    [
      'mains mains alarm 1',
      'outside_temperature temperature outside 3',
      'scd41_temperature temperature record 29',
      'temperature_far_end temperature alarm 25',
      'temperature_pen_a_wall temperature alarm 26',
    ],
  ],
  [
    "Shelly's first generation",
    [
      ['shellies/s1/temperature', 48],
      ['shellies/s1/temperature_f', 118.4],
      ['shellies/s1/ext_temperature/0', 25],
      ['shellies/s1/ext_temperature_f/0', 77],
      ['shellies/s1/ext_temperature/1', 26],
      ['shellies/s1/relay/0/power', 80],
    ],
    [
      'ext_temperature/0 temperature alarm 25',
      'ext_temperature/1 temperature alarm 26',
      'temperature temperature record 48',
    ],
  ],
  [
    "Shelly's second",
    [
      ['plus1/status/temperature:100', { id: 100, tC: 25, tF: 77 }],
      ['plus1/status/switch:0', { id: 0, voltage: 230, temperature: { tC: 48 } }],
      [
        'plus1/events/rpc',
        {
          method: 'NotifyStatus',
          params: {
            ts: 1,
            'temperature:100': { id: 100, tC: 25 },
            'humidity:100': { id: 100, rh: 55 },
          },
        },
      ],
    ],
    [
      'humidity:100 humidity alarm 55',
      'switch:0 temperature record 48',
      'temperature:100 temperature alarm 25',
    ],
  ],
  [
    'Zigbee2MQTT',
    [
      [
        'zigbee2mqtt/north',
        { temperature: 25, temperature_unit: 'fahrenheit', device_temperature: 40 },
      ],
      ['zigbee2mqtt/south', { temperature: 26 }],
      ['zigbee2mqtt/Outside', { temperature: 3 }],
      ['zigbee2mqtt/north/availability', { state: 'online' }],
    ],
    ['Outside temperature outside 3', 'north temperature alarm 25', 'south temperature alarm 26'],
  ],
  [
    'rtl_433',
    [
      radio(11, { temperature_C: 25 }),
      radio(12, { temperature_F: 78.8 }),
      radio(13, { type: 'TPMS', temperature_C: 45 }),
    ],
    [
      'AmbientWeather-WH31E/11/A temperature alarm 25',
      'AmbientWeather-WH31E/12/A temperature alarm 26',
    ],
  ],
];

describeServer(
  'the sensors of a device on MQTT',
  (server) => {
    async function connectHouse() {
      const house = await addHouse(server);
      /** All at once on a new connection, as a device does when it starts. */
      async function publish(...messages: Message[]): Promise<void> {
        server.clock.advance(10_000);
        const { client } = await connectDevice(server.mqttPort ?? 0, {
          username: house.device.key,
        });
        await Promise.all(
          messages.map(([topic, body]) =>
            client.publishAsync(topic, typeof body === 'string' ? body : JSON.stringify(body), {
              qos: 1,
            }),
          ),
        );
      }
      return { ...house, publish };
    }

    it.for(SENDERS)(
      'are the same whichever topic comes first: %s',
      async ([, messages, sensors]) => {
        for (const sent of [messages, messages.toReversed()]) {
          const { farm, publish, open } = await connectHouse();
          await publish(...sent);
          expect([await sensorsOf(farm), await open()]).toEqual([sensors, []]);
        }
      },
    );

    it('are not shared by two topics, though one box may have several', async () => {
      const { farm, publish, open } = await connectHouse();
      const report = (Humidity: number) => ({ Time: '', SHT3X: { Humidity } });
      for (let round = 0; round < 3; round += 1) {
        await publish(
          ['barn/out', { temperature: 36 }],
          ['barn/south', { temperature: 24 }],
          ['barn/outside/temperature', 3],
          ['tele/a/SENSOR', report(50)],
          ['tele/b/SENSOR', report(60)],
          ['stat/a/STATUS10', { StatusSNS: report(51) }],
        );
      }
      expect(await sensorsOf(farm)).toEqual([
        'SHT3X humidity alarm 51',
        'b SHT3X humidity alarm 60',
        'barn/outside/temperature temperature temperature outside 3',
        'barn/south temperature temperature alarm 24',
        'temperature temperature alarm 36',
      ]);
      expect(await open()).toEqual(['temperature_high']);
    });

    it('have the class and unit of their discovery, which later connections need not repeat', async () => {
      const { farm, device, publish } = await connectHouse();
      const degrees = { dev_cla: 'temperature', unit_of_meas: '°F' };
      const values = [
        state('far_end', 75.2),
        state('dew_point', 50),
        state('chip', 120),
        state('nh3', 2),
        state('meter', 1.5),
      ];
      await publish(
        discovery('far_end', degrees),
        discovery('dew_point', degrees),
        discovery('chip', { ...degrees, ent_cat: 'diagnostic' }),
        discovery('nh3', { dev_cla: 'voltage', unit_of_meas: 'V' }),
        discovery('meter', { device_class: 'water', unit_of_measurement: 'm³' }),
        ...values,
      );
      expect(await sensorsOf(farm)).toEqual([
        'far_end temperature alarm 24',
        'meter water alarm 1500',
      ]);
      await publish(state('far_end', 77));
      expect([await sensorsOf(farm), await device.alerts()]).toEqual([
        ['far_end temperature alarm 25', 'meter water alarm 1500'],
        [],
      ]);
    });

    it("leave a transmitter's low battery a warning while another's is full", async () => {
      const { publish, open } = await connectHouse();
      const report = (name: string, battery: number): Message => [
        `zigbee2mqtt/${name}`,
        { temperature: 25, battery },
      ];
      await publish(report('north', 5), report('south', 100));
      expect(await open()).toEqual(['battery_low']);
      await publish(['zigbee2mqtt/north', { battery: 100 }]);
      expect(await open()).toEqual([]);
    });

    it('do not let the weather take over the imported history of a house', async () => {
      const { farm, device, publish } = await connectHouse();
      await device.sendHistory([{ timestamp: server.clock.iso(-HOUR), temperature: 25 }]);
      await publish(state('outside_temperature', 3), state('temperature', 26));
      expect(await sensorsOf(farm)).toEqual([
        'outside_temperature temperature outside 3',
        'temperature temperature alarm 26',
      ]);
    });
  },
  { mqttPort: 0 },
);
