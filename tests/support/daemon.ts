import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { findProgram } from './programs';
import { IS_SWEEP } from './sweep';

/** A Debian program that CI does not install, so that only the sweep looks for it. */
export function findForSweep(name: string, debianPackage = name): string | null {
  return IS_SWEEP ? findProgram(name, `Install it: apt-get install ${debianPackage}`) : null;
}

/** Runs a program until the test ends. Settles once it has logged `ready`. */
export async function runDaemon(
  program: string,
  args: string[],
  ready: string,
  options: SpawnOptions = {},
) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  async function stop() {
    child.kill();
    await exited;
  }
  onTestFinished(stop);
  let log = '';
  await new Promise<void>((resolve, reject) => {
    child.stderr.on('data', (text) => {
      log += text;
      if (log.includes(ready)) resolve();
    });
    exited.then(() => reject(new Error(`${program} ended:\n${log}`)), reject);
  });
  return { stop };
}
