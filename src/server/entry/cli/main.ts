#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { failureLine } from './output';
import { createProgram } from './program';

// Worked out here because only the entry keeps its place in the build.
const distDir = fileURLToPath(new URL(/* @vite-ignore */ '..', import.meta.url));

// Left alone, V8 lets garbage grow to three times what is in use before it collects.
setFlagsFromString('--heap-growing-percent=40');
// It also takes rows for lasting once a few have been kept, and then needs more of its long pauses.
setFlagsFromString('--no-allocation-site-pretenuring');

function fail(error: unknown): void {
  process.stderr.write(failureLine(error), () => process.exit(1));
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early. That is no reason to stop a server.
  if (error.code !== 'EPIPE') fail(error);
});

// Nor is a log that lies on a full disk.
process.stderr.on('error', () => {});

createProgram(distDir).parseAsync().catch(fail);
