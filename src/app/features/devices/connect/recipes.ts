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
    note: msg`These made-up values are stored like any reading. Use MQTT 3.1.1, on any topic.`,
  },
  tasmota: {
    name: 'Tasmota',
    needs: 'broker',
    steps: ({ host, port, key }) => [
      [
        msg`Paste this in the device's console`,
        `Backlog MqttHost ${host}; MqttPort ${port}; MqttUser ${key}; TelePeriod 30`,
      ],
    ],
  },
  esphome: {
    name: 'ESPHome',
    needs: 'broker',
    steps: ({ host, port, key }) => [
      [
        msg`Add this to the device's YAML`,
        `mqtt:\n  broker: ${host}\n  port: ${port}\n  username: ${key}\n  discovery: false\n\nbutton:\n  - platform: restart\n    name: Restart`,
      ],
    ],
    note: msg`A sensor is known by its name: put temperature, humidity, co2 or nh3 in it, once each. Have it report every 30 seconds.`,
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
