import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** Starts a server, and waits until it answers. */
export async function launch(program: string, args: string[], env: object, readyUrl: string) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: 'ignore' });
  const exited = once(child, 'exit');
  while (!(await fetch(readyUrl).catch(() => null))?.ok) {
    if (child.exitCode !== null) throw new Error(`${program} did not start.`);
    await sleep(100);
  }
  const stop = async () => {
    child.kill();
    await exited;
  };
  return { pid: child.pid as number, stop };
}
