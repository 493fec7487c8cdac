import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { backUp } from '../../outputs/backups/backup';
import { type Kept, moveToPostgres, restore } from '../../outputs/backups/restore';
import { say, stopSignal } from './output';
import type { Flags } from './read-setting';
import { storageSettings } from './settings';

function tellKept(kept: Kept): void {
  if (kept) say(`What was there before is kept in ${kept}, which restore takes too.`);
}

export async function backupCommand(name: string, flags: Flags): Promise<void> {
  const settings = storageSettings(flags);
  const file = resolve(name);
  await backUp(settings, file, stopSignal());
  const megabytes = (statSync(file).size / 1e6).toFixed(1);
  say(
    `Backed up ${settings.databaseUrl ? 'PostgreSQL' : settings.dataDir} to ${file} (${megabytes} MB).`,
  );
}

export async function restoreCommand(name: string, flags: Flags): Promise<void> {
  const settings = storageSettings(flags);
  const file = resolve(name);
  const kept = await restore(settings, file);
  say(`Restored ${file} into ${settings.databaseUrl ? 'PostgreSQL' : settings.dataDir}.`);
  tellKept(kept);
}

export async function moveCommand(flags: Flags): Promise<void> {
  const { dataDir, databaseUrl } = storageSettings(flags);
  if (!databaseUrl) throw new Error('FARM_DATABASE_URL is needed: the database to move into.');
  const kept = await moveToPostgres({ dataDir, databaseUrl });
  say(
    `Copied ${dataDir} into PostgreSQL. Set FARM_DATABASE_URL for the server, and for its backups.`,
  );
  tellKept(kept);
}
