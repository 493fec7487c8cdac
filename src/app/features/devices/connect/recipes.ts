import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { SENDER_FORMATS } from '../../../../domain/devices/senders';

const MAKERS_FORMATS = SENDER_FORMATS.filter((format) => format !== 'json');

export const SENDER_KINDS = ['http', 'mqtt', ...MAKERS_FORMATS] as const;

export type SenderKind = (typeof SENDER_KINDS)[number];

interface Place {
  origin: string;
  host: string;
  /** Null where the built-in broker is off. */
  port: number | null;
  key: string;
}

interface Recipe {
  /** A maker's name is the same in every language. */
  name: string | MessageDescriptor;
  needs?: 'broker' | 'webhook';
  steps(place: Place): [label: MessageDescriptor, text: string][];
  note?: MessageDescriptor;
}

const ADDRESS = msg`Address`;
const HEADER = msg`Header: Authorization`;
const SLOW_SENSOR = msg`Give the sensor its maker's payload formatter there. If it reports every few minutes, set a longer offline window in Settings.`;

const ONE_HOUSE = msg`Every sensor that it hears joins this device's house. For several houses, an administrator binds each sensor's topic to a device of its own.`;

const brokerFields = ({ host, port, key }: Place, topic: string): string =>
  `host: ${host}\nport: ${port}\nusername: ${key}\ntopic: ${topic}`;

export const RECIPES: Record<SenderKind, Recipe> = {
  http: { name: msg`Own code, over HTTP`, steps: () => [] },
  mqtt: {
    name: msg`Own code, over MQTT`,
    needs: 'broker',
    steps: ({ host, port, key }) => [
      [
        msg`To try it, run this in a terminal`,
        `mosquitto_pub -h ${host} -p ${port} -u ${key} -q 1 -t readings -m '{"temperature": 25, "humidity": 55}'`,
      ],
      [msg`Topic for commands`, 'commands'],
    ],
    note: msg`These made-up values are stored like any reading. Use MQTT 3.1.1 or 5, on any topic.`,
  },
  tasmota: {
    name: 'Tasmota',
    needs: 'broker',
    steps: ({ host, port, key }) => [
      [
        msg`Paste this in the device's console`,
        `Backlog MqttHost ${host}; MqttPort ${port}; MqttUser ${key}; TelePeriod 30`,
      ],
      [
        msg`With an SCD40 or SCD41`,
        'Backlog SCD40Stop; Delay 10; SCD40Auto 0; SCD40Pers; Delay 10; SCD40Strt',
      ],
      [msg`With an SCD30`, 'Scd30Auto 0'],
      [msg`With an MH-Z19`, 'Sensor15 0'],
    ],
    note: msg`The last three turn a CO2 sensor's self-calibration off. It expects fresh air every week, so in a stocked house it drifts low.`,
  },
  esphome: {
    name: 'ESPHome',
    needs: 'broker',
    steps: ({ host, port, key }) => [
      [
        msg`Add this to the device's YAML`,
        `mqtt:\n  broker: ${host}\n  port: ${port}\n  username: ${key}\n\nbutton:\n  - platform: restart\n    name: Restart`,
      ],
      [msg`With an SCD30, SCD40 or SCD41`, 'automatic_self_calibration: false'],
      [msg`With an MH-Z19`, 'automatic_baseline_calibration: false'],
    ],
    note: msg`Remove the api: block unless Home Assistant uses it, or the device restarts every 15 minutes. Have each sensor report every 30 seconds. A CO2 sensor's self-calibration must be off, or it drifts low.`,
  },
  shelly: {
    name: 'Shelly',
    needs: 'broker',
    steps: ({ host, port, key }) => [
      [msg`Server, in its MQTT settings`, `${host}:${port}`],
      [msg`Username`, key],
    ],
    note: msg`On a Plus, Pro or later model, turn on its status updates over MQTT. A relay's own temperature is charted, and raises no alarm.`,
  },
  zigbee2mqtt: {
    name: 'Zigbee2MQTT',
    needs: 'broker',
    steps: ({ host, port, key }) => [
      [
        msg`Add this to configuration.yaml`,
        `mqtt:\n  server: mqtt://${host}:${port}\n  user: ${key}\n  password: unused\n  version: 4\nadvanced:\n  last_seen: ISO_8601`,
      ],
    ],
    note: ONE_HOUSE,
  },
  'rtl-433': {
    name: 'rtl_433',
    needs: 'broker',
    steps: ({ host, port, key }) => [
      [
        msg`Run this in a terminal`,
        `rtl_433 -M time:unix -F "mqtt://${host}:${port},user=${key},events=rtl_433/events"`,
      ],
    ],
    note: ONE_HOUSE,
  },
  thingsboard: {
    name: 'ThingsBoard',
    steps: (place) => {
      const steps: ReturnType<Recipe['steps']> = [
        [msg`Over HTTP`, `${place.origin}/api/v1/${place.key}/telemetry`],
        [msg`Over MQTT`, brokerFields(place, 'v1/devices/me/telemetry')],
      ];
      return place.port === null ? steps.slice(0, 1) : steps;
    },
    note: msg`The device key takes the place of the access token.`,
  },
  senml: {
    name: 'SenML',
    steps: ({ origin, key }) => [
      [ADDRESS, `${origin}/api/ingest`],
      [HEADER, `Bearer ${key}`],
      [msg`Example`, '[{"n": "temperature", "u": "Cel", "v": 25}]'],
    ],
  },
  'things-stack': {
    name: 'The Things Stack (LoRaWAN)',
    needs: 'webhook',
    steps: ({ origin, key }) => [
      [msg`Base URL of a custom JSON webhook, with uplink messages on`, `${origin}/api/ingest`],
      [HEADER, `Bearer ${key}`],
    ],
    note: SLOW_SENSOR,
  },
  chirpstack: {
    name: 'ChirpStack (LoRaWAN)',
    needs: 'webhook',
    steps: ({ origin, key }) => [
      [msg`Event endpoint of the HTTP integration, with JSON encoding`, `${origin}/api/ingest`],
      [HEADER, `Bearer ${key}`],
    ],
    note: SLOW_SENSOR,
  },
};
