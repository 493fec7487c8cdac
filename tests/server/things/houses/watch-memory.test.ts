import { isDeepStrictEqual } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { closeStorage, openStorage } from '../../../../src/server/platform/db/open-storage';
import { listWatches } from '../../../../src/server/things/houses/watches';
import { prepareRoutes } from '../../../support/routes';
import { startTestServer } from '../../../support/test-server';

it('gives a house a new stamp at every call that changes what is kept of it in memory', async () => {
  const server = await startTestServer({ frozenAt: Date.parse('2026-06-10T12:00:00Z') });
  const storage = await openStorage(server);
  onTestFinished(() => closeStorage(storage).then(server.close));
  const { farm, device, routes } = await prepareRoutes(server);
  const scope = { farmId: (await farm.summary()).farm.id, houses: null };
  const load = async () =>
    (await listWatches(storage.db, scope)).find(({ house }) => house.id === device.houseId);

  const [changing, unstamped]: string[][] = [[], []];
  // Those of accounts could end the owner's session.
  for (const { name, method, path, body } of routes.filter(
    ({ template }) => !template.startsWith('/auth/'),
  )) {
    const before = await load();
    await farm.call(method, path, { body: body() });
    const after = await load();
    if (isDeepStrictEqual(before, after)) continue;
    changing.push(name);
    if (before?.house.stamp === after?.house.stamp) unstamped.push(name);
  }
  expect(unstamped).toEqual([]);
  expect(changing).toEqual(
    expect.arrayContaining(['PUT /houses/{id}', 'POST /devices/{id}/key', 'PUT /farm']),
  );
});
