import { once } from 'node:events';
import { valueField } from '../../../domain/history/readings-csv';
import { judgeReading, type Runs } from '../../../domain/metrics/faults';
import { METRICS } from '../../../domain/metrics/metrics';
import { toIso } from '../../../domain/time/durations';
import type { LogProblem } from '../../../logs/files/problems';
import type { LogPlan } from '../../../logs/plan-log';
import { readLog, type Sent, sendLog } from '../../../logs/read-log';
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

async function print(plan: LogPlan, onProblem: OnProblem): Promise<string> {
  let runs: Runs | null = null;
  let count = 0;

  for await (const batch of readLog(plan, onProblem)) {
    const lines: string[] = new Array(batch.length);
    // The server judges a batch oldest first, whatever its order.
    for (const [place, { at, values }] of [...batch.entries()].sort(
      ([, a], [, b]) => a.at - b.at,
    )) {
      const judged = judgeReading(at, values, runs && runs.at <= at ? runs : null);
      runs = judged.runs;
      const cells = METRICS.map((metric) => valueField(judged.values[metric]?.value));
      lines[place] = [toIso(at), ...cells].join();
    }
    if (count === 0) lines.unshift(['timestamp', ...METRICS].join());
    say(lines.join('\n'));
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
    count += batch.length;
  }
  return `Dry run, nothing sent: ${counted(count, 'reading')}`;
}

async function upload(
  plan: LogPlan,
  access: DeviceAccess,
  onProblem: OnProblem,
  sensor?: string,
): Promise<string> {
  const steps = sendLog(
    plan,
    (batch) => sendReadings(access, '/devices/self/history', batch),
    onProblem,
    sensor,
  );
  let sent: Sent = { accepted: 0, duplicates: 0, share: 0 };
  try {
    for await (sent of steps) showProgress(`${Math.floor(sent.share * 100)} %`);
  } catch (error) {
    if (sent.accepted === 0 || !(error instanceof Error)) throw error;
    const kept = `${counted(sent.accepted, 'reading')} went in before that; importing again is safe.`;
    throw new Error(`${error.message} ${kept}`);
  }
  if (sent.accepted + sent.duplicates === 0)
    throw new Error('The server took no reading of this file.');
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
    ? upload(plan, access, onProblem, flags.sensor)
    : print(plan, onProblem));
  const values = lost.value > 0 ? `, ${counted(lost.value, 'value')} skipped` : '';
  report(`${outcome}, ${counted(lost.line, 'line')} skipped${values}.`);
}
