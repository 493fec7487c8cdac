import { cpSync, readdirSync, renameSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { describe, expect, it } from 'vitest';
import { backUp } from '../../../../src/server/outputs/backups/backup';
import { restore } from '../../../../src/server/outputs/backups/restore';
import { GOOD_AIR, type Json } from '../../../support/api';
import { describeEachDatabase } from '../../../support/both-databases';
import { zeroFirstPageOf } from '../../../support/damage';
import { withDatabase } from '../../../support/database';
import { addHouse, expectError, MINUTE, SECOND } from '../../../support/house';
import {
  addBrowser,
  addWebhook,
  closedAfterTest,
  PATIENT,
  startMailingServer,
} from '../../../support/listeners';
import { addPostgresDatabase, askPostgres, hasPostgres } from '../../../support/postgres';
import { startReceiver } from '../../../support/receiver';
import { smallDisk } from '../../../support/small-disk';
import type { TestServerOptions } from '../../../support/test-server';
import { PATIENTLY, scratchFolder } from '../../entry/cli/run';

/** A farm with good air, which hears by webhook, push and e-mail. */
async function watchedFarm(options: TestServerOptions = {}) {
  const monitor = closedAfterTest(await startReceiver());
  const { server, mail } = await startMailingServer({
    logLevel: 'silent',
    heartbeatUrl: monitor.url,
    ...options,
  });
  const { farm, device, report } = await addHouse(server, PATIENT);
  const [hook, browser] = [await addWebhook(farm), await addBrowser(farm)];
  await farm.put('/notifications/settings', { emailEnabled: true });
  await report();
  await server.checkServer();
  return {
    ...{ server, mail, monitor, farm, device, hook, browser },
    send(values = {}) {
      server.clock.advance(SECOND);
      return device.call('POST', '/ingest', { body: { ...GOOD_AIR, ...values } });
    },
    health: async () => (await fetch(`${server.url}/healthz`)).status,
    problem: async () => (await farm.summary()).server_problem,
    /** Lets the trouble be seen, and then last. */
    async wait(ms = 11 * SECOND) {
      await server.pass(0);
      await server.checkServer();
      await server.checkServer(ms);
    },
    /** What the server has told the webhook of itself. */
    told: () =>
      hook
        .events()
        .filter(({ alert }) => alert.details.server_problem)
        .map(({ event, alert }) => `${event} ${alert.details.server_problem}`),
  };
}

const statusesOf = (latest: Json[]) => latest.flatMap(({ statuses }) => Object.values(statuses));

describe('a zeroed page', () => {
  it('is told once by every channel, shows nothing green, and ends with a restore', async () => {
    const { server, mail, monitor, farm, browser, send, health, wait, told } = await watchedFarm();
    await farm.put('/notifications/settings', { language: 'ar' });
    const backup = join(scratchFolder(), 'backup');
    await backUp(server, backup);
    const before = await farm.summary();
    expect(before.server_problem).toBeNull();
    const held = farm.call('GET', `/dashboard/summary?wait=30&since=${before.version}`);

    zeroFirstPageOf('readings', server.dataDir);
    const refused = await send();
    expectError(refused, 503, 'unavailable', /damaged/);
    expect(refused.body.server_problem).toBe('database_damaged');
    expect(await health()).toBe(503);
    // It may need the zeroed page itself, and then names the cause in its refusal.
    expect((await held).body.server_problem).toBe('database_damaged');

    await wait();
    const beats = monitor.requests.length;
    await wait(20 * MINUTE);
    await server.deliver();
    expect(monitor.requests).toHaveLength(beats);
    expect(told()).toEqual(['raised database_damaged']);
    expect(await browser.messages()).toMatchObject([
      { type: 'critical', title: 'مراقبة العنابر متوقفة', acknowledge: null },
    ]);
    expect(mail.mails).toMatchObject([{ text: expect.stringContaining('تالفة') }]);

    await server.stop();
    await restore(server, backup);
    await server.start();
    await wait(MINUTE);
    expect(told()).toEqual(['raised database_damaged', 'resolved database_damaged']);
    expect(await health()).toBe(200);
  });

  it('is found where no reading meets it, and makes every value stale', async () => {
    const { server, farm, send, health } = await watchedFarm();
    const { version } = await farm.summary();
    const { mark, farms } = await farm.get('/overview');
    expect(farms).toMatchObject([{ status: 'normal' }]);
    zeroFirstPageOf('pairings', server.dataDir);
    await server.checkServer();
    expect((await send()).status).toBe(200);
    expect(await health()).toBe(503);

    // This screen was between two requests when it happened.
    const summary = await farm.get(`/dashboard/summary?wait=30&since=${version}`);
    expect(summary.server_problem).toBe('database_damaged');
    expect(summary.version).not.toBe(version);
    for (const latest of [summary.latest_readings, await farm.get('/readings/latest')]) {
      expect(statusesOf(latest)).toEqual(['stale', 'stale', 'stale', 'stale']);
    }
    expect(await farm.get(`/overview?have=${mark}`)).toMatchObject({
      server_problem: 'database_damaged',
      farms: [{ status: 'unknown', houses: [{ status: 'unknown' }] }],
    });
    const page = await farm.get('/dashboard/plain?lang=en');
    expect(page.problems[page.problem]).toMatch(/not being watched.*damaged/);
  });

  it('is what an emptied file counts as, and its journal is left alone', async () => {
    const { server, wait, told } = await watchedFarm();
    truncateSync(join(server.dataDir, 'farm-climate.db'));
    await wait();
    expect(told()).toEqual(['raised database_damaged']);
    expect(readdirSync(server.dataDir)).toContain('farm-climate.db-wal');
  });

  it('is told by a server that starts on it', async () => {
    const { server, wait, told, health } = await watchedFarm();
    await server.stop();
    zeroFirstPageOf('house_states', server.dataDir);
    await server.start();
    await wait();
    expect([await health(), ...told()]).toEqual([503, 'raised database_damaged']);
  });
});

describe.skipIf(process.platform === 'win32')('a data folder', () => {
  it('that is deleted takes no reading, still raises alarms, and is saved at the stop', async () => {
    const { server, farm, hook, send, wait, told, health, problem } = await watchedFarm();
    rmSync(server.dataDir, { recursive: true });
    expectError(await send({ temperature: 40 }), 503, 'unavailable', /deleted or replaced/);
    await wait();
    await server.deliver();
    expect([await health(), await problem()]).toEqual([503, 'data_folder_lost']);
    expect(told()).toEqual(['raised data_folder_lost']);
    expect(hook.heard()).toContain('raised temperature_high');

    await server.stop();
    await expect(server.start()).rejects.toThrow(/is missing.*farm-climate restore/);
    const backups = join(server.dataDir, 'backups');
    await restore(server, join(backups, readdirSync(backups)[0] ?? ''));
    await server.start();
    expect((await farm.get('/readings')).length).toBe(2);
  });

  it('that is replaced by a copy is a problem until it is put back', async () => {
    const { server, wait, told, problem } = await watchedFarm();
    const aside = join(scratchFolder(), 'aside');
    renameSync(server.dataDir, aside);
    cpSync(aside, server.dataDir, { recursive: true });
    await wait();
    expect(await problem()).toBe('data_folder_lost');
    rmSync(server.dataDir, { recursive: true });
    renameSync(aside, server.dataDir);
    await wait(MINUTE);
    expect(await problem()).toBeNull();
    expect(told()).toEqual(['raised data_folder_lost', 'resolved data_folder_lost']);
  });
});

describeEachDatabase('a fault that only readings meet', (newDatabase) => {
  it('shows until a reading is stored, and is told once though it flickers', async () => {
    const { server, send, wait, told, problem } = await watchedFarm({
      databaseUrl: await newDatabase(),
    });
    const rename = (from: string, to: string) =>
      withDatabase(server, (db) => sql.raw(`alter table ${from} rename to ${to}`).execute(db));
    const sendWhileBroken = async () => {
      await rename('readings', 'gone');
      expect((await send()).status).toBe(503);
      await rename('gone', 'readings');
    };

    for (let round = 0; round < 3; round += 1) {
      await sendWhileBroken();
      await wait(2 * MINUTE);
      expect(await problem()).toBe('not_judging');
      expect((await send()).status).toBe(200);
      await wait(round === 0 ? 20 * SECOND : 5 * MINUTE);
      expect(await problem()).toBeNull();
    }
    expect(told()).toEqual(['raised not_judging']);
    await wait(15 * MINUTE);
    expect(told()).toEqual(['raised not_judging', 'resolved not_judging']);
  });
});

it.skipIf(!hasPostgres())(
  'tells of PostgreSQL being away, and tries a failing channel again',
  async () => {
    const databaseUrl = await addPostgresDatabase();
    const name = new URL(databaseUrl).pathname.slice(1);
    const ask = (statement: string) =>
      askPostgres(databaseUrl.replace(name, 'postgres'), statement);
    const { server, farm, mail, hook, wait, told, health } = await watchedFarm({ databaseUrl });
    await ask(`alter database ${name} allow_connections false`);
    await ask(`select pg_terminate_backend(pid) from pg_stat_activity where datname = '${name}'`);
    hook.answer = 500;
    await wait();
    const answer = await farm.call('GET', '/dashboard/summary');
    expect(answer.body).toMatchObject({ code: 'unavailable', server_problem: 'database_away' });
    expect(mail.mails).toMatchObject([{ subject: 'The houses are not being watched' }]);
    hook.answer = 200;
    await wait();
    expect(new Set(hook.events().map(({ id }) => id)).size).toBe(1);
    hook.requests.length = 0;

    await ask(`alter database ${name} allow_connections true`);
    await wait();
    await wait(MINUTE);
    await server.deliver();
    expect([await health(), ...told()]).toEqual([200, 'resolved database_away']);
    expect(mail.mails[1]?.subject).toBe('The houses are being watched again');
  },
);

it('warns admins of a disk that fills, raises alarms on the reserve, and restarts', async (test) => {
  const { folder, fill, empty } = smallDisk(test, 40);
  const { server, device, hook, send, wait, told, problem } = await watchedFarm({
    dataDir: join(folder, 'data'),
  });
  const admin = await server.admin();
  const adminHook = await addWebhook(admin);

  fill(3_000_000);
  await wait();
  expect((await admin.get('/admin/server')).warnings).toEqual(['disk_low']);
  expect(adminHook.events()).toMatchObject([{ text: expect.stringContaining('nearly full') }]);
  expect(told()).toEqual([]);

  fill();
  await wait();
  expect(told()).toEqual(['raised on_reserve']);
  for (let count = 0; count < 50; count += 1) expect((await send()).status).toBe(200);
  await server.stop();
  fill();
  await server.start();
  expect((await send({ temperature: 40 })).status).toBe(200);
  await server.deliver();
  expect(hook.heard()).toContain('raised temperature_high');
  expect(await problem()).toBeNull();
  const past = [{ ...GOOD_AIR, timestamp: server.clock.iso(-60 * MINUTE) }];
  await expect(device.sendHistory(past)).rejects.toThrow(/503.*disk is full/);

  await server.stop();
  rmSync(join(server.dataDir, 'reserve'));
  fill(40_000);
  await server.start();
  fill();
  expectError(await send(), 503, 'unavailable');
  await wait();
  expect(await problem()).toBe('disk_full');

  empty();
  await expect.poll(async () => (await send()).status, PATIENTLY).toBe(200);
  await wait();
  await wait(MINUTE);
  expect(told().sort()).toEqual([
    'raised disk_full',
    'raised on_reserve',
    'resolved disk_full',
    'resolved on_reserve',
  ]);
});
