/** The forms that the text of a flag or a variable may have. */
import { isIP } from 'node:net';
import { z } from 'zod';
import { parseTypedNumber } from '../../../domain/text/typed-number';
import { DAY_MS, isTimeZone, SECOND_MS } from '../../../domain/time/durations';
import { fixedOffset } from '../../../logs/cells/zones';

const HIGHEST_PORT = 65_535;
const MIN_EVERY_MS = 1;
/** Sensor health reads the last day's raw readings. */
const MIN_KEPT_DAYS = 2;
const LOG_LEVELS = ['silent', 'fatal', 'error', 'warn', 'info', 'debug', 'trace'];

function textThat(isGood: (text: string) => boolean, rule: string): z.ZodString {
  return z.string().trim().refine(isGood, rule);
}

function isWebAddress(text: string): boolean {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return false;
  const url = new URL(text);
  return url.href === url.origin + url.pathname;
}

export const port = textThat(
  (text) => /^\d+$/.test(text) && Number(text) <= HIGHEST_PORT,
  `must be a whole number from 0 to ${HIGHEST_PORT}`,
).transform(Number);

export const host = textThat(
  (text) => isIP(text) !== 0 || /^[\w.-]+$/.test(text),
  'must be an IP address or a host name, without a port',
);

export const path = z.string().min(1, 'must not be empty');

export const webAddress = textThat(
  isWebAddress,
  'must be an address such as http://127.0.0.1:8080',
).transform((text) => new URL(text).href.replace(/(\/api)?\/*$/, ''));

export const databaseUrl = textThat(
  // With no host after the name, pg takes a local socket.
  (text) => /^postgres(ql)?:\/\//.test(text) && URL.canParse(text.replace('@/', '@host/')),
  'must be an address such as postgres://user:password@host/database, with any # or / in the password written as %23 or %2F',
);

/** A stray % in a name or a password would fail only when it is first decoded. */
function serverAddress(start: RegExp, example: string): z.ZodString {
  return textThat(
    (text) => start.test(text) && URL.canParse(text) && !/%(?![\da-f]{2})/i.test(text),
    `must be an address such as ${example}, with any % written as %25`,
  );
}

export const smtpUrl = serverAddress(/^smtps?:\/\/[^/]/, 'smtps://user:password@host:465');

export const emailAddress = textThat(
  (text) => /^[^\s@<>]+@[^\s@<>]+$/.test(text),
  'must be an e-mail address',
);

export const yesOrNo = z.stringbool({ error: 'must be true or false' });

export const brokerUrl = serverAddress(/^(mqtt|ws)s?:\/\/[^/]/, 'mqtt://user:password@host:1883');

export const logLevel = textThat(
  (text) => LOG_LEVELS.includes(text),
  `must be one of ${LOG_LEVELS.join(', ')}`,
);

export const bearerToken = textThat(
  (text) => /^[!-~]+$/.test(text),
  'must be printable ASCII, with no spaces',
);

const network = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6(), z.literal('loopback')]);

/** A network of /0 would let every caller choose the address that the sign-in limits count. */
export const proxies = z
  .string()
  .transform((text) => text.trim().split(/[\s,]+/))
  .refine(
    (list) => list.every((each) => network.safeParse(each).success && !each.endsWith('/0')),
    'must be addresses or networks, such as loopback or 10.0.0.5,10.1.0.0/16',
  );

export const keepDays = textThat(
  (text) => /^\d{1,5}$/.test(text) && Number(text) >= MIN_KEPT_DAYS,
  `must be a whole number of days, ${MIN_KEPT_DAYS} or more`,
).transform(Number);

export const zoneOrOffset = z
  .string()
  .refine(
    (text) => isTimeZone(text) || fixedOffset(text) !== undefined,
    'must be a time zone such as Africa/Cairo, or an offset such as -03:00',
  );
export const dateOrder = z.enum(['dmy', 'mdy'], 'must be dmy or mdy');

export const intervalMs = z
  .string()
  .transform((text) => (parseTypedNumber(text) ?? 0) * SECOND_MS)
  .refine(
    (ms) => ms >= MIN_EVERY_MS && ms <= DAY_MS,
    `must be seconds, from ${MIN_EVERY_MS / SECOND_MS} to ${DAY_MS / SECOND_MS}`,
  );
