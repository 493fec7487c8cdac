import { chownSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { backUp } from '../../../../src/server/outputs/backups/backup';
import { moveToPostgres, restore } from '../../../../src/server/outputs/backups/restore';
import { SQLITE_FILE } from '../../../../src/server/platform/db/data-folder';
import { createApi, GOOD_AIR, type Json } from '../../../support/api';
import { describeEachDatabase } from '../../../support/both-databases';
import { startBuiltServer } from '../../../support/built-server';
import { assertNothingLost, startLoad } from '../../../support/load';
import { addPostgresDatabase, askPostgres, hasPostgres } from '../../../support/postgres';
import { subscribeBrowser } from '../../../support/push-service';
import { startTestServer } from '../../../support/test-server';
import { PATIENTLY, scratchFolder, succeeds } from '../../entry/cli/run';

async function startBuilt(FARM_DATABASE_URL = '') {
  const server = await startBuiltServer({
    env: { FARM_DATABASE_URL, FARM_ALLOW_PRIVATE_TARGETS: 'true' },
  });
  onTestFinished(server.close);
  return server;
}

/** A farm under load, with one of each credential. */
async function busyFarm(databaseUrl?: string) {
  const server = await startBuilt(databaseUrl);
  const farm = await createApi(server.url, server.adminPassword).addFarm();
  const device = await farm.addDevice({ name: 'عنبر "١"' });
  const display = await farm.addToken();
  const browser = await subscribeBrowser(farm);
  const load = startLoad([server.url], [device], 2, 20);
  onTestFinished(() => Promise.all([load.stop(), browser.close()]).then());
  await load.untilMoreAccepted(20);
  const accepted = new Map([[device, [...(load.accepted.get(device) ?? [])]]]);

  async function expectAllWorksAt(url: string) {
    const api = createApi(url);
    await assertNothingLost(api.as(farm.token), accepted);
    await api.addDevice(await api.signIn(farm.username), {
      device_serial: (await createApi(url, server.adminPassword).addSerial()).device_serial,
    });
    await api.as(device.key).post('/ingest', { ...GOOD_AIR, temperature: 35 });
    const { alarms } = await api.as(display.token).get('/dashboard/summary');
    expect(alarms.map(({ device_id }: Json) => device_id)).toContain(device.deviceId);
    await expect
      .poll(async () => JSON.stringify(await browser.messages()), PATIENTLY)
      .toContain('عنبر');
  }
  return { server, load, expectAllWorksAt };
}

describeEachDatabase('a backup taken under load', (newDatabase) => {
  it('restores sign-ins, keys, tokens and push subscriptions', { timeout: 120_000 }, async () => {
    const [from = '', to = ''] = [await newDatabase(), await newDatabase()];
    const { server, load, expectAllWorksAt } = await busyFarm(from);
    const file = join(scratchFolder(), 'farm.backup');
    await succeeds(['backup', file, '--data', server.dataDir], { FARM_DATABASE_URL: from });
    await load.stop();
    await server.kill();
    expect([...load.statuses]).toEqual([200]);
    if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);

    const target = await startBuilt(to);
    await target.stop();
    const said = await succeeds(['restore', file, '--data', target.dataDir], {
      FARM_DATABASE_URL: to,
    });
    expect(said).toMatch(/kept in .*before-restore/);
    await target.restart();
    await expectAllWorksAt(target.url);
  });
});

it.skipIf(!hasPostgres())('so does a move to PostgreSQL', { timeout: 120_000 }, async () => {
  const { server, load, expectAllWorksAt } = await busyFarm();
  const databaseUrl = await addPostgresDatabase();
  const move = () => moveToPostgres({ dataDir: server.dataDir, databaseUrl });
  await expect(move()).rejects.toThrow(/in use by a running server/);
  await load.stop();
  await server.kill();
  await succeeds(['move-to-postgres', '--data', server.dataDir], {
    FARM_DATABASE_URL: databaseUrl,
  });
  await expect(move()).rejects.toThrow(/already has devices/);
  await expectAllWorksAt((await startBuilt(databaseUrl)).url);
});

async function backedUp(databaseUrl?: string) {
  const server = await startTestServer({ databaseUrl });
  onTestFinished(() => server.close());
  const file = join(scratchFolder(), 'farm.backup');
  await backUp(server, file);
  return { server, file };
}

describe.skipIf(!hasPostgres())('a move', () => {
  it('leaves a folder that is not served, backed up or restored into by mistake', async () => {
    const { server, file } = await backedUp();
    await server.stop();
    const moved = { dataDir: server.dataDir, databaseUrl: await addPostgresDatabase() };
    await moveToPostgres(moved);
    for (const slip of [server.start, () => backUp(server, file), () => restore(server, file)]) {
      await expect(slip()).rejects.toThrow(/was moved to PostgreSQL.*moved-to-postgres/);
    }
    await backUp(moved, file);

    rmSync(join(server.dataDir, 'moved-to-postgres'));
    await server.start();
    expect((await server.admin()).user.role).toBe('admin');
  });

  it("and a start refuse a database that is not UTF-8, or not the role's own", async () => {
    const { server } = await backedUp();
    await server.stop();
    const good = await addPostgresDatabase();
    const name = `${new URL(good).pathname.slice(1)}_other`;
    await askPostgres(good, `create database ${name} encoding 'LATIN1' template template0`);
    await askPostgres(
      good,
      `create role ${name} login; revoke create on schema public from public`,
    );
    for (const [databaseUrl, cause] of [
      [`${good}_other`, /is in LATIN1/],
      [good.replace('farm@', `${name}@`), /may not make tables/],
    ] as const) {
      await expect(moveToPostgres({ dataDir: server.dataDir, databaseUrl })).rejects.toThrow(cause);
      await expect(startTestServer({ databaseUrl })).rejects.toThrow(cause);
    }
    await server.start();
  });
});

describeEachDatabase('restore', (newDatabase) => {
  it('refuses a running server, and keeps what it replaces', async () => {
    const { server, file } = await backedUp(await newDatabase());
    const { username } = await server.addFarm();
    await expect(restore(server, file)).rejects.toThrow(/in use by a running server/);

    await server.stop();
    const kept = await restore(server, file);
    await server.start();
    await expect(server.signIn(username)).rejects.toThrow('401');

    await server.stop();
    await restore(server, kept ?? '');
    await server.start();
    expect((await server.signIn(username)).user.username).toBe(username);
  });
});

describe('a file', () => {
  it('is not restored when it is damaged, foreign or newer, and nothing changes', async () => {
    const { server, file } = await backedUp();
    await server.stop();
    const live = join(server.dataDir, SQLITE_FILE);
    const state = () => [readdirSync(server.dataDir), readFileSync(live).toString('hex')];
    const before = state();
    const good = readFileSync(file);
    const edited = (statement: string) => {
      const database = new Sqlite(good);
      return database.exec(`pragma application_id = 0; ${statement}`).serialize();
    };
    const unsealed = edited('');
    const flipped = Buffer.from(good).fill(
      'X',
      good.indexOf('Administrator'),
      good.indexOf('Administrator') + 1,
    );
    const bad: [Buffer | string, RegExp][] = [
      [flipped, /is damaged/],
      [good.subarray(0, good.length - 4096), /is damaged/],
      [unsealed.fill(255, unsealed.length - 4096), /is damaged/],
      ['', /not from Farm Climate/],
      ['time,temperature\n'.repeat(50), /not from Farm Climate/],
      [edited('drop table migrations'), /not from Farm Climate/],
      [edited("insert into migrations values ('999-new')"), /newer release/],
    ];
    for (const [content, cause] of bad) {
      writeFileSync(file, content);
      await expect(restore(server, file)).rejects.toThrow(cause);
    }
    await expect(restore(server, `${file}.absent`)).rejects.toThrow(/There is no file/);
    await expect(restore(server, server.dataDir)).rejects.toThrow(/is a folder/);
    expect(state()).toEqual(before);
  });

  it('is replaced by a backup only if it is a backup', async () => {
    const { server, file } = await backedUp();
    await backUp(server, file);
    const live = join(server.dataDir, SQLITE_FILE);
    await expect(backUp(server, live)).rejects.toThrow(/is not a backup/);
    await expect(backUp(server, join(file, 'inside'))).rejects.toThrow(/There is no folder/);
    await expect(backUp({ dataDir: scratchFolder() }, file)).rejects.toThrow(/no database in/);
  });

  it("is not replaced by another installation's backup", async () => {
    const [{ file }, other] = [await backedUp(), await backedUp()];
    const before = readFileSync(file);
    await expect(backUp(other.server, file)).rejects.toThrow(/another installation's backup/);
    expect(readFileSync(file).equals(before)).toBe(true);
    expect(readdirSync(join(file, '..'))).toEqual(['farm.backup']);
  });

  it.runIf(process.getuid?.() === 0)(
    "that root restores belongs to its folder's owner",
    async () => {
      const { file } = await backedUp();
      const dataDir = scratchFolder();
      chownSync(dataDir, 4321, 4321);
      await restore({ dataDir }, file);
      const owners = readdirSync(dataDir).map((name) => statSync(join(dataDir, name)).uid);
      expect(owners).toEqual([4321, 4321]);
    },
  );

  it('is restored over a database that is damaged, which is kept', async () => {
    const { server, file } = await backedUp();
    await server.stop();
    writeFileSync(join(server.dataDir, SQLITE_FILE), 'ruined');
    expect(readFileSync((await restore(server, file)) ?? '', 'utf8')).toBe('ruined');
    await server.start();
    expect((await server.admin()).user.role).toBe('admin');
  });
});
