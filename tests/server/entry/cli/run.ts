import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { type Command, runCommand } from '../../../support/built-server';

export const PATIENTLY = { timeout: 60_000, interval: 100 };

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'farm-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function scratchFile(content: string) {
  const path = join(scratchFolder(), 'log.csv');
  writeFileSync(path, content);
  return path;
}

/** Starts the built command for the length of one test. */
export function start(args: string[], env?: Record<string, string>) {
  const command = runCommand(args, env);
  onTestFinished(() => command.end('SIGKILL'));
  return command;
}

/** Waits until the command has printed `pattern`, and gives its first group. */
export async function printed(command: Command, pattern: RegExp) {
  await expect
    .poll(() => pattern.test(command.output()) || !command.isRunning(), PATIENTLY)
    .toBe(true);
  expect(command.output()).toMatch(pattern);
  return pattern.exec(command.output())?.[1] ?? '';
}

export async function succeeds(args: string[], env?: Record<string, string>) {
  const command = start(args, env);
  expect(await command.exited, command.output()).toBe(0);
  return command.output();
}

/** Checks that the command fails with one line, and gives that line. */
export async function fails(args: string[], env?: Record<string, string>) {
  const command = start(args, env);
  expect(await command.exited, command.output()).toBe(1);
  expect(command.output()).toMatch(/^farm-climate: [^\n]+\n$/);
  return command.output();
}
