import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { basename } from 'node:path';
import type { ImportQuery } from '../../../domain/api/imports';
import { textField, valueField } from '../../../domain/history/readings-csv';
import { judgeReading, type RawValues, type Runs } from '../../../domain/metrics/faults';
import { METRICS } from '../../../domain/metrics/metrics';
import { toIso } from '../../../domain/time/durations';
import type { LogProblem } from '../../../logs/files/problems';
import type { LogPlan } from '../../../logs/plan-log';
import { NOTHING_SENT, probesOf, readLog, sendLog } from '../../../logs/read-log';
import { type DeviceAccess, sendReadings } from '../client/call-server';
import { type ImportFlags, importChoices } from './import-choices';
import { describeProblem } from './log-report';
import { openLog } from './open-log';
import { counted, report, say } from './output';
import { deviceAccess } from './settings';

type OnProblem = (problem: LogProblem) => void;

const CLEAR_LINE = '\r\x1b[K';

/** Only for a person who is watching. The next line writes over it. */
function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`${CLEAR_LINE}${text}\r`);
}

/** A file with several probes of a metric gets a line for each, and a column for its key. */
async function print(plan: LogPlan, onProblem: OnProblem): Promise<string> {
  const hasProbes = plan.probeColumn !== undefined || plan.series.some(({ probe }) => probe);
  const runs = new Map<string, Runs | null>();
  let count = 0;

  function lineOf(at: number, [probe, values]: [string, RawValues]): string {
    const before = runs.get(probe);
    const judged = judgeReading(at, values, before && before.at <= at ? before : null);
    runs.set(probe, judged.runs);
    const cells = METRICS.map((metric) => valueField(judged.values[metric]?.value));
    return [toIso(at), ...cells, ...(hasProbes ? [textField(probe)] : [])].join();
  }

  for await (const batch of readLog(plan, onProblem)) {
    const lines: string[] = new Array(batch.length);
    // The server judges a batch oldest first, whatever its order.
    for (const [place, reading] of [...batch.entries()].sort(([, a], [, b]) => a.at - b.at)) {
      const probes = probesOf(reading).filter(([, values]) => Object.keys(values).length > 0);
      lines[place] = probes.map((probe) => lineOf(reading.at, probe)).join('\n');
    }
    if (count === 0)
      lines.unshift(['timestamp', ...METRICS, ...(hasProbes ? ['probe'] : [])].join());
    say(lines.join('\n'));
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
    count += batch.length;
  }
  return `Dry run, nothing sent: ${counted(count, 'reading')}`;
}

async function upload(
  plan: LogPlan,
  file: string,
  access: DeviceAccess,
  onProblem: OnProblem,
): Promise<string> {
  const query: ImportQuery = { import: randomUUID(), file };
  const steps = sendLog(
    plan,
    (batch) => sendReadings(access, '/devices/self/history', batch, { query }),
    onProblem,
  );
  let sent = NOTHING_SENT;
  try {
    for await (sent of steps) showProgress(`${Math.floor(sent.share * 100)} %`);
  } catch (error) {
    if (sent.accepted === 0 || !(error instanceof Error)) throw error;
    const kept = `${counted(sent.accepted, 'reading')} went in before that; importing again is safe.`;
    throw new Error(`${error.message} ${kept}`);
  }
  if (sent.accepted + sent.duplicates === 0)
    throw new Error('The server took no reading of this file.');
  if (sent.differing > 0) {
    report(
      `The device already had other values for ${counted(sent.differing, 'reading')}, and keeps them. If an earlier import was wrong, undo it on the device's page and import again.`,
    );
  }
  return `${sent.accepted} accepted, ${counted(sent.duplicates, 'duplicate')}`;
}

export async function importLog(path: string, flags: ImportFlags): Promise<void> {
  const choices = importChoices(flags);
  const access = flags.dryRun ? undefined : deviceAccess(flags);
  const plan = await openLog(path, choices, { isDryRun: !access });

  const lost = { line: 0, value: 0 };
  const onProblem = (problem: LogProblem): void => {
    lost[problem.lost] += 1;
    report(describeProblem(problem));
  };
  const outcome = await (access
    ? upload(plan, basename(path), access, onProblem)
    : print(plan, onProblem));
  const values = lost.value > 0 ? `, ${counted(lost.value, 'value')} skipped` : '';
  report(`${outcome}, ${counted(lost.line, 'line')} skipped${values}.`);
}
