import { execFile, execFileSync, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { chown, mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { freePort } from './built-server';
import { findProgram } from './programs';
import { IS_QUICK } from './sweep';

const DEBIAN_FOLDER = '/usr/lib/postgresql';
const INSTALL_HINT = 'Install it: apt-get install postgresql, or brew install postgresql';

export function findInitdb() {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER) : [];
  const newestFirst = versions.sort((a, b) => Number(b) - Number(a));
  const folders = newestFirst.map((version) => join(DEBIAN_FOLDER, version, 'bin'));
  return findProgram('initdb', INSTALL_HINT, folders);
}

/** PostgreSQL refuses to run as root. */
export function unprivilegedUser(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

/** Waits until it takes connections. Gives the function that ends it at once, with no checkpoint. */
async function launch(program: string, args: string[], options: SpawnOptions) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  // An interrupted run skips the teardown.
  process.once('exit', () => child.kill('SIGQUIT'));
  await new Promise<void>((resolve, reject) => {
    let log = '';
    const read = (text: string) => {
      log += text;
      if (!log.includes('ready to accept connections')) return;
      child.stderr.off('data', read).resume();
      resolve();
    };
    child.stderr.setEncoding('utf8').on('data', read);
    exited.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)), reject);
  });
  return async () => {
    child.kill('SIGQUIT');
    await exited;
  };
}

/** Runs one statement on a connection of its own, and gives its rows. */
export async function askPostgres(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

export async function startCluster(initdb: string, otherSettings: string[] = []) {
  const folder = await mkdtemp(join(tmpdir(), 'farm-postgres-'));
  const user = unprivilegedUser();
  if (user.uid && user.gid) await chown(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: 'C' } };
  const setUp = ['-D', folder, '-U', 'farm', '-A', 'trust', '-E', 'UTF8', '--no-sync'];
  await promisify(execFile)(initdb, setUp, options);

  const port = await freePort();
  const settings = [
    `port=${port}`,
    'listen_addresses=127.0.0.1',
    'unix_socket_directories=',
    'max_connections=300',
    // Tests kill our server, never the machine.
    'fsync=off',
    // A zone that no farm uses shows any query that leans on the session's.
    'timezone=Pacific/Chatham',
    ...otherSettings,
  ];
  const program = join(dirname(realpathSync(initdb)), 'postgres');
  const args = ['-D', folder, ...settings.flatMap((each) => ['-c', each])];
  let crash = await launch(program, args, options);

  let databases = 0;
  const urlOf = (name: string) => `postgres://farm@127.0.0.1:${port}/${name}`;
  return {
    async addDatabase() {
      const name = `test_${++databases}`;
      await askPostgres(urlOf('postgres'), `create database ${name}`);
      return urlOf(name);
    },
    crash: () => crash(),
    async start() {
      crash = await launch(program, args, options);
    },
    async stop() {
      await crash();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

/** A cluster for one test to crash and start again. Null where PostgreSQL is not installed. */
export async function startOwnPostgres() {
  const initdb = findInitdb();
  return initdb ? startCluster(initdb) : null;
}

/**
 * The run's global setup. Workers ask it for databases over loopback, so that they share one
 * throw-away cluster, and a run that needs none starts none.
 */
export async function setup() {
  const initdb = IS_QUICK ? null : findInitdb();
  if (!initdb) return;
  let cluster: ReturnType<typeof startCluster> | undefined;
  const desk = createServer(async (_request, response) => {
    try {
      cluster ??= startCluster(initdb);
      response.end(await (await cluster).addDatabase());
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  });
  await once(desk.listen(0, '127.0.0.1'), 'listening');
  process.env.FARM_TEST_POSTGRES = `http://127.0.0.1:${(desk.address() as AddressInfo).port}`;
  return async () => {
    desk.close();
    desk.closeAllConnections();
    await (await cluster?.catch(() => undefined))?.stop();
  };
}

export const hasPostgres = () => process.env.FARM_TEST_POSTGRES !== undefined;

/** The address of a new, empty database, which ends with the run. */
export async function addPostgresDatabase() {
  const response = await fetch(process.env.FARM_TEST_POSTGRES ?? '', { method: 'POST' });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}
