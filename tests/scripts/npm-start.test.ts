import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../scripts/processes.mjs';
import { freePort } from '../support/built-server';

/** Long enough to build first, when this file is run alone. */
const START_LIMIT_MS = 180_000;

function npmStart(args: string[]) {
  const data = mkdtempSync(join(tmpdir(), 'farm-start-'));
  const command = ['start', '--', '--host', '127.0.0.1', '--data', data, ...args];
  // In a group of its own, so that a failing test can end all that it started.
  const npm = spawn('npm', command, { cwd: ROOT, detached: true });
  let output = '';
  for (const stream of [npm.stdout, npm.stderr]) {
    stream.on('data', (text) => {
      output += text;
    });
  }
  // The pipes close only when the server has ended too.
  let hasEnded = false;
  const ended = once(npm, 'close').then(() => {
    hasEnded = true;
  });
  onTestFinished(async () => {
    if (!hasEnded) process.kill(-Number(npm.pid), 'SIGKILL');
    await ended;
    rmSync(data, { recursive: true, force: true });
  });
  return { npm, ended, output: () => output };
}

const onPosix = test.skipIf(process.platform === 'win32');

onPosix(
  '`npm start` takes its arguments, and a signal to npm alone stops the server',
  { timeout: START_LIMIT_MS },
  async () => {
    const port = await freePort();
    const { npm, ended, output } = npmStart(['--port', String(port)]);
    await expect.poll(output, { timeout: START_LIMIT_MS }).toContain('is running');
    const health = () => fetch(`http://127.0.0.1:${port}/healthz`);
    expect((await health()).status).toBe(200);

    npm.kill('SIGTERM');
    await ended;
    await expect(health()).rejects.toThrow();
  },
);

onPosix("`npm start` ends with the server's own failure", { timeout: START_LIMIT_MS }, async () => {
  const { npm, ended, output } = npmStart(['--port', 'eighty']);
  await ended;

  expect(npm.exitCode).toBe(1);
  expect(output()).toContain('eighty');
});
