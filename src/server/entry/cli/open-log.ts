import { createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import type { LogChoices } from '../../../logs/columns/choices';
import { fromBlob, LIMITS, type LogFile } from '../../../logs/files/log-file';
import { LogError, type LogProblem } from '../../../logs/files/problems';
import { type LogPlan, planLog } from '../../../logs/plan-log';
import { describePlan, describeProblem, describeQuestion, describeRefusal } from './log-report';
import { report } from './output';

const FILE_ERRORS: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file.',
  EISDIR: 'it is a folder.',
  EACCES: 'permission is denied.',
};

/** A pipe can be read only once, so it alone is held in memory. */
async function readPipe(path: string): Promise<LogFile> {
  const pieces: Buffer<ArrayBuffer>[] = [];
  let size = 0;
  for await (const piece of createReadStream(path)) {
    size += piece.length;
    if (size > LIMITS.bytes) throw new LogError('too_large');
    pieces.push(piece);
  }
  return fromBlob(new Blob(pieces));
}

async function openFile(path: string): Promise<LogFile> {
  const stats = await stat(path);
  if (!stats.isFile()) return readPipe(path);
  return {
    size: stats.size,
    async read(start, end) {
      const handle = await open(path);
      const bytes = new Uint8Array(Math.max(0, end - start));
      const { bytesRead } = await handle
        .read(bytes, 0, bytes.length, start)
        .finally(() => handle.close());
      return bytes.subarray(0, bytesRead);
    },
  };
}

function causeOf(error: unknown): string {
  if (error instanceof LogError) return describeRefusal(error);
  const { code = '', message } = error as NodeJS.ErrnoException;
  return FILE_ERRORS[code] ?? message;
}

/** The plan for a file on the disk, reported. Whatever the file leaves open is an error here. */
export async function openLog(
  path: string,
  choices: LogChoices,
  { ignoreTimes = false, isDryRun = false } = {},
): Promise<LogPlan> {
  let firstProblem: LogProblem | undefined;
  const onProblem = (problem: LogProblem): void => {
    if (problem.code !== 'above_header') firstProblem ??= problem;
  };
  try {
    const options = { now: Date.now(), ignoreTimes, onProblem };
    const file = await openFile(path);
    let plan = await planLog(file, choices, options);
    // A dry run stores nothing, so it need not ask for a zone to show the values.
    if (isDryRun && plan.questions.map(({ code }) => code).join() === 'time_zone') {
      report(
        'The times name no time zone, and are shown as if in UTC. An import needs --timezone.',
      );
      plan = await planLog(file, { ...choices, timeZone: 'UTC' }, options);
    }
    if (plan.questions.length > 0) throw new Error(plan.questions.map(describeQuestion).join(' '));
    if (!plan.summary?.readings) throw new LogError('no_readings');
    for (const line of describePlan(plan)) report(line);
    return plan;
  } catch (error) {
    const isEmpty = error instanceof LogError && error.code === 'no_readings';
    const example = isEmpty && firstProblem ? ` ${describeProblem(firstProblem)}` : '';
    throw new Error(`Cannot read ${path}: ${causeOf(error)}${example}`);
  }
}
