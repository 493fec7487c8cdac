import { resolve } from 'node:path';
import { passwordSchema } from '../../../domain/api/auth';
import { targetUrlSchema } from '../../../domain/api/webhooks';
import { SECOND_MS } from '../../../domain/time/durations';
import type { LogChoices } from '../../../logs/columns/choices';
import type { StorageOptions } from '../../platform/db/open-storage';
import type { DeviceAccess } from '../client/call-server';
import type { ServerOptions } from '../start-server';
import {
  DEFAULT_DATA_DIR,
  DEFAULT_DEMO_DATA_DIR,
  DEFAULT_EVERY_SECONDS,
  DEFAULT_HOST,
  DEFAULT_LOG_LEVEL,
  DEFAULT_PORT,
  type Flags,
  flag,
  flagOrVariable,
  secret,
  variable,
} from './read-setting';
import {
  bearerToken,
  brokerUrl,
  databaseUrl,
  dateOrder,
  emailAddress,
  host,
  intervalMs,
  keepDays,
  logLevel,
  path,
  port,
  proxies,
  smtpUrl,
  webAddress,
  yesOrNo,
  zoneOrOffset,
} from './setting-forms';

export function storageSettings(flags: Flags): StorageOptions {
  return {
    dataDir: resolve(flagOrVariable(flags, 'FARM_DATA', path) ?? DEFAULT_DATA_DIR),
    databaseUrl: secret('FARM_DATABASE_URL', databaseUrl),
  };
}

function tlsSettings(flags: Flags, publicUrl?: string): ServerOptions['tls'] {
  const cert = flagOrVariable(flags, 'FARM_TLS_CERT', path);
  const key = flagOrVariable(flags, 'FARM_TLS_KEY', path);
  if (!cert && !key) return undefined;
  if (!cert || !key) throw new Error('TLS needs both --tls-cert and --tls-key.');
  if (publicUrl?.startsWith('http:')) throw new Error('With TLS, --public-url must be https.');
  return { cert: resolve(cert), key: resolve(key) };
}

export function serveSettings(flags: Flags): ServerOptions {
  const storage = storageSettings(flags);
  const backupTo = flagOrVariable(flags, 'FARM_BACKUP_TO', path);
  const publicUrl = flagOrVariable(flags, 'FARM_PUBLIC_URL', webAddress);
  if (backupTo && storage.databaseUrl) {
    throw new Error('--backup-to is for SQLite. On PostgreSQL, schedule: farm-climate backup FILE');
  }
  return {
    ...storage,
    backupTo: backupTo && resolve(backupTo),
    port: flagOrVariable(flags, 'FARM_PORT', port) ?? DEFAULT_PORT,
    host: flagOrVariable(flags, 'FARM_HOST', host) ?? DEFAULT_HOST,
    publicUrl,
    tls: tlsSettings(flags, publicUrl),
    mqttPort: flagOrVariable(flags, 'FARM_MQTT_PORT', port),
    logLevel: flagOrVariable(flags, 'FARM_LOG_LEVEL', logLevel) ?? DEFAULT_LOG_LEVEL,
    trustProxy: flagOrVariable(flags, 'FARM_TRUST_PROXY', proxies),
    keepDays: flagOrVariable(flags, 'FARM_KEEP_DAYS', keepDays),
    smtpFrom: variable('FARM_SMTP_FROM', emailAddress),
    allowPrivateTargets: variable('FARM_ALLOW_PRIVATE_TARGETS', yesOrNo),
    telegramApiUrl: variable('FARM_TELEGRAM_API_URL', webAddress),
    twilioApiUrl: variable('FARM_TWILIO_API_URL', webAddress),
    mqttUrl: secret('FARM_MQTT_URL', brokerUrl),
    metricsToken: secret('FARM_METRICS_TOKEN', bearerToken),
    smtpUrl: secret('FARM_SMTP_URL', smtpUrl),
    heartbeatUrl: secret('FARM_HEARTBEAT_URL', targetUrlSchema),
    adminPassword: secret('FARM_ADMIN_PASSWORD', passwordSchema),
  };
}

/** The demo reads no variable: those describe the real server, whose data it must not touch. */
export function demoSettings(flags: Flags): { port: number | undefined; dataDir: string } {
  return {
    port: flag(flags, '--port', port),
    dataDir: resolve(flag(flags, '--data', path) ?? DEFAULT_DEMO_DATA_DIR),
  };
}

export function deviceAccess(flags: Flags): DeviceAccess {
  const url = flag(flags, '--url', webAddress);
  const key = flag(flags, '--key', bearerToken, true) ?? secret('FARM_DEVICE_KEY', bearerToken);
  if (url === undefined) throw new Error("--url is needed: the server's address.");
  if (key === undefined) throw new Error("--key is needed: the device's key.");
  return { url, key };
}

export function simulateSettings(flags: Flags): { file: string | undefined; everyMs: number } {
  return {
    file: flag(flags, '--file', path),
    everyMs: flag(flags, '--every', intervalMs) ?? DEFAULT_EVERY_SECONDS * SECOND_MS,
  };
}

export function importSettings(flags: Flags): Pick<LogChoices, 'timeZone' | 'dateOrder'> {
  return {
    timeZone: flag(flags, '--timezone', zoneOrOffset),
    dateOrder: flag(flags, '--date-order', dateOrder),
  };
}
