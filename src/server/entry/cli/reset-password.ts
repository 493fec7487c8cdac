import { hash } from '@node-rs/argon2';
import { backUpBeforeUpgrade } from '../../outputs/backups/automatic-backups';
import { setPassword } from '../../people/users/passwords';
import { findUserByName, randomPassword } from '../../people/users/users';
import { createCommitter } from '../../platform/db/commit';
import { existingSqliteFile } from '../../platform/db/data-folder';
import { createFarmVersions } from '../../platform/db/farm-versions';
import { closeStorage, openStorage } from '../../platform/db/open-storage';
import { HOOKS } from '../hooks';
import { report, say } from './output';
import type { Flags } from './read-setting';
import { storageSettings } from './settings';

/** Works on the database itself, so the server may be running or not. */
export async function resetPassword(username: string, flags: Flags): Promise<void> {
  const settings = storageSettings(flags);
  if (!settings.databaseUrl) existingSqliteFile(settings.dataDir);
  const storage = await openStorage(settings, {
    beforeUpgrade: (format, db) => backUpBeforeUpgrade(settings, format, db),
  });
  try {
    const user = await findUserByName(storage.db, username);
    if (!user) throw new Error(`There is no user ${JSON.stringify(username)}.`);
    const password = randomPassword();
    const passwordHash = await hash(password);
    const runCommit = createCommitter(storage, createFarmVersions(), HOOKS);
    await runCommit((commit) => setPassword(commit, user.id, passwordHash));
    say(`Sign in as ${user.username} with the password ${password}`);
    if (!user.approved) report('An admin must approve this account first.');
    if (user.disabled) report('This account is disabled: an admin must enable it first.');
  } finally {
    await closeStorage(storage);
  }
}
