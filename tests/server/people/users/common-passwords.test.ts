import { hash } from '@node-rs/argon2';
import { expect, it } from 'vitest';
import { newRegistration } from '../../../support/api';
import { withDatabase } from '../../../support/database';
import { expectError } from '../../../support/house';
import { closedAfterTest } from '../../../support/listeners';
import { startTestServer } from '../../../support/test-server';
import { scratchFolder } from '../../entry/cli/run';

const COMMON = ['123456', 'Password1', 'QWERTY', '654321', 'aaaaaa', 'abcdef', '121212', '١٢٣٤٥٦'];

it('refuses the commonest passwords wherever one is chosen', async () => {
  const server = closedAfterTest(await startTestServer());
  const admin = await server.admin();
  const { token } = await admin.post(`/auth/users/${admin.user.id}/reset-link`);
  for (const password of [...COMMON, 'chicken', ' '.repeat(6)]) {
    const bodies = {
      register: newRegistration({ password }),
      'change-password': { current_password: admin.password, new_password: password },
      'reset-password': { token, password },
    };
    for (const [route, body] of Object.entries(bodies)) {
      expectError(await admin.call('POST', `/auth/${route}`, { body }), 400, 'common_password');
    }
  }
  await server.anonymous.post('/auth/reset-password', { token, password: 'h7-kqz' });
  expect((await server.signIn('admin', 'h7-kqz')).user.role).toBe('admin');
});

it("refuses one as the admin's first, but lets one that is already set sign in", async () => {
  const weak = { dataDir: scratchFolder(), adminPassword: '123456' };
  await expect(startTestServer(weak)).rejects.toThrow(/FARM_ADMIN_PASSWORD is too easy/);
  await (await startTestServer({ dataDir: weak.dataDir })).close();

  const server = closedAfterTest(await startTestServer(weak));
  const password_hash = await hash('123456');
  await withDatabase(server, (db) => db.updateTable('users').set({ password_hash }).execute());
  expect((await server.admin()).user.role).toBe('admin');
});
