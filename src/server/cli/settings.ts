import { isIP } from 'node:net';
import { resolve } from 'node:path';
import { z } from 'zod';
import { passwordSchema } from '../../domain/api/auth';
import { targetUrlSchema } from '../../domain/api/webhooks';
import { DAY_MS, isTimeZone, SECOND_MS } from '../../domain/time';
import { parseTypedNumber } from '../../domain/typed-number';
import type { LogChoices } from '../../logs/choices';
import { fixedOffset } from '../../logs/times/zones';
import type { StorageOptions } from '../db/open-storage';
import type { DeviceAccess } from '../demo/server-client';
import type { ServerOptions } from '../start-server';
import {
  DEFAULT_DATA_DIR,
  DEFAULT_DEMO_DATA_DIR,
  DEFAULT_EVERY_SECONDS,
  DEFAULT_HOST,
  DEFAULT_LOG_LEVEL,
  DEFAULT_PORT,
} from './defaults';

/** As commander gives them: `--public-url` is `publicUrl`. */
export type Flags = Partial<Record<string, string | string[] | boolean>>;

interface Setting<T> {
  flag?: string;
  variable?: string;
  schema: z.ZodType<T, string>;
  /** A bad value of it is never printed. */
  secret?: boolean;
}

const HIGHEST_PORT = 65_535;
const SHORTEST_EVERY_MS = 1;
/** Sensor health reads the last day's raw readings. */
const FEWEST_KEPT_DAYS = 2;
const LOG_LEVELS = ['silent', 'fatal', 'error', 'warn', 'info', 'debug', 'trace'];

function textThat(isGood: (text: string) => boolean, rule: string): z.ZodString {
  return z.string().trim().refine(isGood, rule);
}

function isWebAddress(text: string): boolean {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return false;
  const url = new URL(text);
  return url.href === url.origin + url.pathname;
}

const port = textThat(
  (text) => /^\d+$/.test(text) && Number(text) <= HIGHEST_PORT,
  `must be a whole number from 0 to ${HIGHEST_PORT}`,
).transform(Number);

const host = textThat(
  (text) => isIP(text) !== 0 || /^[\w.-]+$/.test(text),
  'must be an IP address or a host name, without a port',
);

const path = z.string().min(1, 'must not be empty');

const webAddress = textThat(
  isWebAddress,
  'must be an address such as http://127.0.0.1:8080',
).transform((text) => new URL(text).href.replace(/(\/api)?\/*$/, ''));

const databaseUrl = textThat(
  (text) => /^postgres(ql)?:\/\//.test(text),
  'must be an address such as postgres://user:password@host/database',
);

const smtpUrl = textThat(
  (text) => /^smtps?:\/\/[^/]/.test(text) && URL.canParse(text),
  'must be an address such as smtps://user:password@host:465',
);

const emailAddress = textThat(
  (text) => /^[^\s@<>]+@[^\s@<>]+$/.test(text),
  'must be an e-mail address',
);

const yesOrNo = z.stringbool({ error: 'must be true or false' });

const brokerUrl = textThat(
  (text) =>
    /^(mqtt|ws)s?:\/\/[^/]/.test(text) && URL.canParse(text) && !/%(?![\da-f]{2})/i.test(text),
  'must be an address such as mqtt://user:password@host:1883',
);

const logLevel = textThat(
  (text) => LOG_LEVELS.includes(text),
  `must be one of ${LOG_LEVELS.join(', ')}`,
);

const deviceKey = textThat((text) => /^[!-~]+$/.test(text), 'must be a device key, with no spaces');

const metricsToken = textThat(
  (text) => /^[!-~]+$/.test(text),
  'must be printable ASCII, with no spaces',
);

const network = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6(), z.literal('loopback')]);

/** A network of /0 would let every caller choose the address that the sign-in limits count. */
const proxies = z
  .string()
  .transform((text) => text.trim().split(/[\s,]+/))
  .refine(
    (list) => list.every((each) => network.safeParse(each).success && !each.endsWith('/0')),
    'must be addresses or networks, such as loopback or 10.0.0.5,10.1.0.0/16',
  );

const keepDays = textThat(
  (text) => /^\d{1,5}$/.test(text) && Number(text) >= FEWEST_KEPT_DAYS,
  `must be a whole number of days, ${FEWEST_KEPT_DAYS} or more`,
).transform(Number);

const zoneOrOffset = z
  .string()
  .refine(
    (text) => isTimeZone(text) || fixedOffset(text) !== undefined,
    'must be a time zone such as Africa/Cairo, or an offset such as -03:00',
  );
const dateOrder = z.enum(['dmy', 'mdy'], 'must be dmy or mdy');

const intervalMs = z
  .string()
  .transform((text) => (parseTypedNumber(text) ?? 0) * SECOND_MS)
  .refine(
    (ms) => ms >= SHORTEST_EVERY_MS && ms <= DAY_MS,
    `must be seconds, from ${SHORTEST_EVERY_MS / SECOND_MS} to ${DAY_MS / SECOND_MS}`,
  );

/** A flag wins over its variable, and an empty variable counts as unset. */
function read<T>(flags: Flags, { flag, variable, schema, secret }: Setting<T>): T | undefined {
  const key = flag?.slice(2).replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  const fromFlag = key === undefined ? undefined : flags[key];
  const text = fromFlag ?? ((variable && process.env[variable]) || undefined);
  if (text === undefined) return undefined;

  const result = schema.safeParse(text);
  if (result.success) return result.data;
  const name = fromFlag === undefined ? variable : flag;
  const given = secret ? '' : `, not ${JSON.stringify(text)}`;
  throw new Error(`${name} ${result.error.issues[0]?.message}${given}.`);
}

export function storageSettings(flags: Flags): StorageOptions {
  const dataDir = read(flags, { flag: '--data', variable: 'FARM_DATA', schema: path });
  return {
    dataDir: resolve(dataDir ?? DEFAULT_DATA_DIR),
    databaseUrl: read(flags, { variable: 'FARM_DATABASE_URL', schema: databaseUrl, secret: true }),
  };
}

export function serveSettings(flags: Flags): ServerOptions {
  return {
    ...storageSettings(flags),
    port: read(flags, { flag: '--port', variable: 'FARM_PORT', schema: port }) ?? DEFAULT_PORT,
    host: read(flags, { flag: '--host', variable: 'FARM_HOST', schema: host }) ?? DEFAULT_HOST,
    publicUrl: read(flags, {
      flag: '--public-url',
      variable: 'FARM_PUBLIC_URL',
      schema: webAddress,
    }),
    mqttPort: read(flags, { flag: '--mqtt-port', variable: 'FARM_MQTT_PORT', schema: port }),
    mqttUrl: read(flags, { variable: 'FARM_MQTT_URL', schema: brokerUrl, secret: true }),
    logLevel:
      read(flags, { flag: '--log-level', variable: 'FARM_LOG_LEVEL', schema: logLevel }) ??
      DEFAULT_LOG_LEVEL,
    trustProxy: read(flags, {
      flag: '--trust-proxy',
      variable: 'FARM_TRUST_PROXY',
      schema: proxies,
    }),
    keepDays: read(flags, { flag: '--keep-days', variable: 'FARM_KEEP_DAYS', schema: keepDays }),
    metricsToken: read(flags, {
      variable: 'FARM_METRICS_TOKEN',
      schema: metricsToken,
      secret: true,
    }),
    smtpUrl: read(flags, { variable: 'FARM_SMTP_URL', schema: smtpUrl, secret: true }),
    smtpFrom: read(flags, { variable: 'FARM_SMTP_FROM', schema: emailAddress }),
    heartbeatUrl: read(flags, {
      variable: 'FARM_HEARTBEAT_URL',
      schema: targetUrlSchema,
      secret: true,
    }),
    allowPrivateTargets: read(flags, { variable: 'FARM_ALLOW_PRIVATE_TARGETS', schema: yesOrNo }),
    adminPassword: read(flags, {
      variable: 'FARM_ADMIN_PASSWORD',
      schema: passwordSchema,
      secret: true,
    }),
  };
}

/** The demo reads no variable: those describe the real server, whose data it must not touch. */
export function demoSettings(flags: Flags): { port: number | undefined; dataDir: string } {
  return {
    port: read(flags, { flag: '--port', schema: port }),
    dataDir: resolve(read(flags, { flag: '--data', schema: path }) ?? DEFAULT_DEMO_DATA_DIR),
  };
}

export function deviceAccess(flags: Flags): DeviceAccess {
  const url = read(flags, { flag: '--url', schema: webAddress });
  const key = read(flags, {
    flag: '--key',
    variable: 'FARM_DEVICE_KEY',
    schema: deviceKey,
    secret: true,
  });
  if (url === undefined) throw new Error("--url is needed: the server's address.");
  if (key === undefined) throw new Error("--key is needed: the device's key.");
  return { url, key };
}

export function simulateSettings(flags: Flags): { file: string | undefined; everyMs: number } {
  return {
    file: read(flags, { flag: '--file', schema: path }),
    everyMs:
      read(flags, { flag: '--every', schema: intervalMs }) ?? DEFAULT_EVERY_SECONDS * SECOND_MS,
  };
}

export function importSettings(flags: Flags): Pick<LogChoices, 'timeZone' | 'dateOrder'> {
  return {
    timeZone: read(flags, { flag: '--timezone', schema: zoneOrOffset }),
    dateOrder: read(flags, { flag: '--date-order', schema: dateOrder }),
  };
}
