import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hash } from '@node-rs/argon2';
import { setPassword } from '../auth/passwords';
import { findUserByName, randomPassword } from '../auth/users';
import { createCommitter } from '../db/commit';
import { closeStorage, openStorage, SQLITE_FILE } from '../db/open-storage';
import { createFarmChanges } from '../farms/farm-changes';
import { report, say } from './output';
import { type Flags, storageSettings } from './settings';

/** Works on the database itself, so the server may be running or not. */
export async function resetPassword(username: string, flags: Flags): Promise<void> {
  const settings = storageSettings(flags);
  // Opening would make an empty database in a mistyped folder.
  if (!settings.databaseUrl && !existsSync(join(settings.dataDir, SQLITE_FILE))) {
    throw new Error(`There is no database in ${settings.dataDir}. Name its folder with --data.`);
  }
  const storage = await openStorage(settings);
  try {
    const user = await findUserByName(storage.db, username);
    if (!user) throw new Error(`There is no user ${JSON.stringify(username)}.`);
    const password = randomPassword();
    const passwordHash = await hash(password);
    const runCommit = createCommitter(storage, createFarmChanges());
    await runCommit((commit) => setPassword(commit, user.id, passwordHash));
    say(`Sign in as ${user.username} with the password ${password}`);
    if (!user.approved) report('An admin must approve this account first.');
    if (user.disabled) report('This account is disabled: an admin must enable it first.');
  } finally {
    await closeStorage(storage);
  }
}
