import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './built-server';
import { findProgram } from './programs';

const HINT = 'Install it with: apt-get install mosquitto mosquitto-clients';
const MOSQUITTO = findProgram('mosquitto', HINT);
const MOSQUITTO_PUB = findProgram('mosquitto_pub', HINT);

export const hasMosquitto = MOSQUITTO !== null && MOSQUITTO_PUB !== null;

/** Publishes at QoS 1 with the real `mosquitto_pub`, and ends once the broker has acknowledged. */
export async function mosquittoPub(port: number, topic: string, body: unknown, ...flags: string[]) {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  const args = ['-h', '127.0.0.1', '-p', String(port), '-q', '1', '-t', topic, '-m', text];
  await promisify(execFile)(MOSQUITTO_PUB ?? '', [...args, ...flags]);
}

/** A real Mosquitto on loopback, which keeps its sessions across a restart. */
export async function startMosquitto(...settings: string[]) {
  const folder = await mkdtemp(join(tmpdir(), 'farm-mosquitto-'));
  const port = await freePort();
  const config = join(folder, 'mosquitto.conf');
  const lines = [
    `listener ${port} 127.0.0.1`,
    `user ${userInfo().username}`,
    'allow_anonymous true',
    'persistence true',
    `persistence_location ${folder}/`,
    ...settings,
  ];
  await writeFile(config, `${lines.join('\n')}\n`);
  let child: ChildProcess | undefined;

  function start() {
    const started = spawn(MOSQUITTO ?? '', ['-c', config], { stdio: ['ignore', 'ignore', 'pipe'] });
    child = started;
    let log = '';
    return new Promise<void>((resolve, reject) => {
      started.once('exit', () => reject(new Error(`Mosquitto ended:\n${log}`)));
      started.stderr.on('data', (text) => {
        log += text;
        if (log.includes(' running')) resolve();
      });
    });
  }

  async function stop() {
    if (child?.kill()) await once(child, 'exit');
  }

  await start();
  return {
    port,
    url: `mqtt://127.0.0.1:${port}`,
    start,
    stop,
    async close() {
      await stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

export type Mosquitto = Awaited<ReturnType<typeof startMosquitto>>;
