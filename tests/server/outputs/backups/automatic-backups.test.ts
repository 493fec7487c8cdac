import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { backUp } from '../../../../src/server/outputs/backups/backup';
import { restore } from '../../../../src/server/outputs/backups/restore';
import { contentOf, storedFile } from '../../../formats/stored-format';
import { zeroFirstPageOf } from '../../../support/damage';
import { DAY, HOUR, MINUTE } from '../../../support/house';
import { addWebhook, closedAfterTest, LOOPBACK_ALLOWED } from '../../../support/listeners';
import { smallDisk } from '../../../support/small-disk';
import { startTestServer, type TestServerOptions } from '../../../support/test-server';
import { scratchFolder } from '../../entry/cli/run';

async function start(options: TestServerOptions = {}) {
  const frozenAt = new Date(2026, 5, 10, 12).getTime();
  const server = closedAfterTest(
    await startTestServer({ ...LOOPBACK_ALLOWED, frozenAt, logLevel: 'silent', ...options }),
  );
  const folder = options.backupTo ?? join(server.dataDir, 'backups');
  return {
    server,
    state: async () => (await server.admin()).get('/admin/server'),
    numbers: () => readdirSync(folder).map((name) => Number(name.split('-')[2])),
  };
}

it('backs up each night, keeps the five newest whatever the clock, and shows the last', async () => {
  const { server, state, numbers } = await start();
  await server.checkServer();
  await server.checkServer(14 * HOUR);
  expect(numbers()).toEqual([1]);
  await server.checkServer(2 * HOUR);
  await server.checkServer(365 * DAY);
  expect(numbers()).toEqual([1, 2, 3]);
  await server.checkServer(-400 * DAY);
  await server.checkServer(DAY);
  const { username } = await server.addFarm();
  await server.checkServer(DAY);
  expect(numbers()).toEqual([2, 3, 4, 5, 6]);

  const { last } = (await state()).backups;
  expect(last.at).toBe(server.clock.iso());
  await server.stop();
  await restore(server, last.file);
  await server.start();
  expect((await server.signIn(username)).user.username).toBe(username);

  zeroFirstPageOf('pairings', server.dataDir);
  await server.checkServer();
  await server.checkServer(DAY);
  expect(numbers()).toEqual([2, 3, 4, 5, 6]);
});

it("leaves another installation's backups alone in a shared folder", async () => {
  const backupTo = scratchFolder();
  const [one, other] = [await start({ backupTo }), await start({ backupTo })];
  for (const { server } of [one, other]) await server.checkServer();
  expect(one.numbers()).toEqual([1, 1]);
});

it('tells admins when the backup fails, and tries again within the hour', async () => {
  const backupTo = join(scratchFolder(), 'backups');
  writeFileSync(backupTo, 'a file in its place');
  const { server, state, numbers } = await start({ backupTo });
  const hook = await addWebhook(await server.admin());
  await server.checkServer();
  await server.checkServer(MINUTE);
  expect(await state()).toMatchObject({ problem: null, warnings: ['backup_failed'] });
  rmSync(backupTo);
  await server.checkServer(HOUR);
  await server.checkServer(MINUTE);
  expect(numbers()).toEqual([1]);
  expect(hook.heard()).toEqual(['raised system_error', 'resolved system_error']);
});

it('gives up older backups, and then backing up, rather than fill a disk', async (test) => {
  const disk = smallDisk(test, 3);
  const { server, state, numbers } = await start({ backupTo: disk.folder });
  for (let day = 0; day < 5; day += 1) await server.checkServer(DAY);
  const { bytes } = (await state()).backups.last;
  expect(numbers().length).toBeLessThan(5);
  expect(numbers()).toContain(5);
  expect(disk.free()).toBeGreaterThanOrEqual(bytes);

  for (const name of readdirSync(disk.folder).sort().slice(0, -1)) rmSync(join(disk.folder, name));
  disk.fill(bytes);
  await server.checkServer(DAY);
  expect((await state()).backups).toMatchObject({
    last: { file: expect.stringContaining('-0005-') },
    failure: expect.stringMatching(/needs \d+ MB more/),
  });
});

it('keeps a backup from before an upgrade, and does not upgrade without one', async () => {
  const dataDir = scratchFolder();
  for (const [name, content] of Object.entries(unzipSync(storedFile('0.1.0.folder.zip')))) {
    writeFileSync(join(dataDir, name), content);
  }
  const backupTo = join(dataDir, 'farm-climate.lock', 'inside');
  await expect(start({ dataDir, backupTo })).rejects.toThrow(/was not upgraded.*--backup-to/);

  const { server } = await start({ dataDir });
  await server.restart();
  const kept = readdirSync(join(dataDir, 'backups')).filter((name) => name.startsWith('before-'));
  expect(kept).toHaveLength(1);
  const content = contentOf(join(dataDir, 'backups', kept[0] ?? ''));
  expect(content.migrations).toEqual([{ name: '001-first' }]);
  expect(content.alarms).toHaveLength(4);
});

it("removes a killed backup's partial files, and no other", async () => {
  const backupTo = scratchFolder();
  const { server } = await start({ backupTo });
  const dead = spawnSync(process.execPath, ['-e', '']).pid;
  const others = [`film.${dead}.partial`, `running.db.${process.ppid}.partial`];
  const file = join(backupTo, 'tuesday.db');
  for (const next of [() => server.restart(), () => backUp(server, file)]) {
    for (const name of [
      `monday.db.${dead}.partial`,
      `monday.db.${dead}.partial-journal`,
      ...others,
    ]) {
      writeFileSync(join(backupTo, name), name.startsWith('film') ? 'RIFF' : 'SQLite format 3');
    }
    await next();
    expect(readdirSync(backupTo).filter((name) => name !== basename(file))).toEqual(others);
  }
});
