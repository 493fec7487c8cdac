import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { fails, scratchFolder, succeeds } from './run';

describeServer('reset-password', (server) => {
  const command = (user: string): Parameters<typeof succeeds> => [
    ['reset-password', user, '--data', server.dataDir],
    { FARM_DATABASE_URL: server.databaseUrl ?? '' },
  ];

  it('prints a password that works on the running server, and ends old sign-ins', async () => {
    const before = await server.admin();
    const output = await succeeds(...command('Admin'));
    const password = /^Sign in as admin with the password (\S+)\n$/.exec(output)?.[1];
    expect((await server.signIn('admin', password)).user.role).toBe('admin');
    expect((await before.call('GET', '/auth/verify')).status).toBe(401);
  });

  it('names a user who does not exist', async () => {
    expect(await fails(...command('nobody'))).toContain('There is no user "nobody".');
  });
});

it('reset-password makes no database in a mistyped folder', async () => {
  const folder = scratchFolder();
  expect(await fails(['reset-password', 'admin', '--data', folder])).toContain(folder);
  expect(readdirSync(folder)).toEqual([]);
});
