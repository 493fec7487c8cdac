import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Fastify from 'fastify';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createTokenUseLog } from '../../../../src/server/people/access/identify';
import { createCommitter, type RunCommit } from '../../../../src/server/platform/db/commit';
import { createFarmVersions } from '../../../../src/server/platform/db/farm-versions';
import { closeStorage, openStorage } from '../../../../src/server/platform/db/open-storage';

it('a thousand displays that wake together cost one commit', async () => {
  const dataDir = await mkdtemp(join(tmpdir(), 'farm-test-'));
  const storage = await openStorage({ dataDir });
  onTestFinished(async () => {
    await closeStorage(storage);
    await rm(dataDir, { recursive: true });
  });
  const { db } = storage;
  await db.insertInto('farms').values({ id: 'f', name: '', version: 1, created_at: 0 }).execute();
  const displays = Array.from({ length: 1000 }, (_, number) => ({
    id: `display-${number}`,
    token_hash: `hash-${number}`,
    farm_id: 'f',
    name: 'TV',
    kind: 'display' as const,
    created_at: 0,
  }));
  const tokens = await db.insertInto('access_tokens').values(displays).returningAll().execute();
  const commit = vi.fn(createCommitter(storage, createFarmVersions()));

  await Promise.all(tokens.map(createTokenUseLog(commit as RunCommit, () => 5000, Fastify().log)));

  expect(commit).toHaveBeenCalledOnce();
  const uses = await db.selectFrom('access_tokens').select('last_used_at').distinct().execute();
  expect(uses).toEqual([{ last_used_at: 5000 }]);
});
