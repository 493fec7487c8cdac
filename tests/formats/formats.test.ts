import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { version } from '../../package.json';
import { backUp } from '../../src/server/ops/backup';
import { restore } from '../../src/server/ops/restore';
import { scratchFolder } from '../server/cli/run';
import { GOOD_AIR } from '../support/api';
import { describeEachDatabase } from '../support/both-databases';
import { kindsOf } from '../support/house';
import { startTestServer } from '../support/test-server';
import { contentOf, FORMATS_DIR, type FormatNotes } from './stored-format';

const releases = readdirSync(FORMATS_DIR).flatMap((name) => /^(.+)\.db\.gz$/.exec(name)?.[1] ?? []);

it('has a stored database of this release', () => {
  expect(releases).toContain(version);
});

describeEachDatabase('a stored database', (newDatabase) => {
  it.each(releases)('of release %s is copied whole, and works', async (release) => {
    const notes: FormatNotes = JSON.parse(
      readFileSync(join(FORMATS_DIR, `${release}.json`), 'utf8'),
    );
    const [stored, copy] = [join(scratchFolder(), 'stored'), join(scratchFolder(), 'copy')];
    writeFileSync(stored, gunzipSync(readFileSync(join(FORMATS_DIR, `${release}.db.gz`))));
    const storage = { dataDir: scratchFolder(), databaseUrl: await newDatabase() };
    await restore(storage, stored);
    await backUp(storage, copy);
    expect(contentOf(copy)).toEqual(contentOf(stored));

    const server = await startTestServer({ ...storage, frozenAt: notes.now });
    onTestFinished(() => server.close());
    const owner = server.as(notes.session);
    expect((await server.signIn(notes.username)).user.username).toBe(notes.username);
    expect(await owner.get('/notifications/vapid-key')).toMatchObject({ publicKey: notes.pushKey });
    expect(await owner.get('/readings?sortOrder=asc')).toMatchObject(notes.readings);
    const { alarms } = await server.as(notes.displayToken).get('/dashboard/summary');
    expect(kindsOf(alarms)).toEqual(notes.openAlarms);
    expect(await server.as(notes.deviceKey).post('/ingest', GOOD_AIR)).toMatchObject({
      accepted: 1,
      commands: [{ type: 'restart' }],
    });
  });
});
