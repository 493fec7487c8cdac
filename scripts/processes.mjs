import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

const PARENT_POLL_MS = 500;

/** A failure that one line explains, with no stack. */
export class TaskError extends Error {
  constructor(message, exitCode = 1) {
    super(message);
    this.exitCode = exitCode;
  }
}

/** Runs a program to its end, handing it the signals that ask us to stop. */
export function run(label, program, args, options = {}) {
  const child = spawn(program, args, { cwd: ROOT, stdio: 'inherit', ...options });
  let stoppedBy = null;
  const forward = (signal) => {
    stoppedBy = signal;
    child.kill(signal);
  };
  process.on('SIGINT', forward).on('SIGTERM', forward);
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(new TaskError(`${label} did not start: ${error.message}`)));
    child.on('exit', (code, signal) => {
      process.off('SIGINT', forward).off('SIGTERM', forward);
      if (stoppedBy || signal) reject(new TaskError(`${label} was stopped.`));
      else if (code !== 0) reject(new TaskError(`${label} failed.`, code));
      else resolve();
    });
  });
}

const TOOL_PACKAGES = {
  biome: '@biomejs/biome',
  lingui: '@lingui/cli',
  playwright: '@playwright/test',
  tsc: 'typescript',
};

/** The script of an installed tool. Going round node_modules/.bin needs no shell on Windows. */
export function toolScript(tool) {
  const folder = join(ROOT, 'node_modules', TOOL_PACKAGES[tool] ?? tool);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return join(folder, bin[tool] ?? bin);
}

export function runTool(tool, args, options) {
  return run(tool, process.execPath, [toolScript(tool), ...args], options);
}

export function runNpm(args, options) {
  return run(`npm ${args[0]}`, 'npm', args, { shell: process.platform === 'win32', ...options });
}

/**
 * npm hands a signal only to the shell that it started, and some shells then end without passing
 * it on. Without this, `kill` of `npm start` would leave the server running.
 */
export function stopWithParent() {
  if (!process.env.npm_lifecycle_event) return;
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    process.kill(process.pid, 'SIGTERM');
  }, PARENT_POLL_MS).unref();
}
