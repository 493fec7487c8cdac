import { MAX_READINGS_PER_CALL } from '../../domain/api/ingest';
import { judgeReading, type TemperatureRun } from '../../domain/faults';
import { METRICS } from '../../domain/metrics';
import { toIso } from '../../domain/time';
import { type DeviceAccess, sendReadings } from '../demo/server-client';
import type { LogProblem } from '../logs/problems';
import { type LogReading, readLog } from '../logs/read-log';
import { describeProblem } from './log-report';
import { counted, report, say } from './output';
import { deviceAccess, type Flags, importSettings } from './settings';

type Batches = AsyncIterable<LogReading[]>;

async function* inBatches(readings: AsyncIterable<LogReading>): Batches {
  let batch: LogReading[] = [];
  for await (const reading of readings) {
    batch.push(reading);
    if (batch.length < MAX_READINGS_PER_CALL) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

async function print(batches: Batches): Promise<string> {
  let run: TemperatureRun | null = null;
  let count = 0;
  for await (const batch of batches) {
    const lines = count === 0 ? [['timestamp', ...METRICS].join(',')] : [];
    for (const { at, values } of batch) {
      const judged = judgeReading(at, values, run);
      run = judged.run;
      const cells = METRICS.map((metric) => judged.values[metric]?.value);
      lines.push([toIso(at), ...cells.map((cell) => (cell === null ? 'failed' : cell))].join(','));
    }
    say(lines.join('\n'));
    count += batch.length;
  }
  return `Dry run, nothing sent: ${counted(count, 'reading')}`;
}

async function upload(
  batches: Batches,
  access: DeviceAccess,
  onProblem: (problem: LogProblem) => void,
): Promise<string> {
  let accepted = 0;
  let duplicates = 0;
  try {
    for await (const batch of batches) {
      const readings = batch.map(({ at, values }) => ({ timestamp: toIso(at), ...values }));
      const receipt = await sendReadings(access, '/devices/self/history', readings);
      accepted += receipt.accepted;
      duplicates += receipt.duplicates;
      for (const { index, message } of receipt.rejected) {
        onProblem({ line: batch[index]?.line ?? 0, lost: 'line', reason: message });
      }
    }
  } catch (error) {
    if (accepted === 0 || !(error instanceof Error)) throw error;
    const kept = `${counted(accepted, 'reading')} went in before that; importing again is safe.`;
    throw new Error(`${error.message} ${kept}`);
  }
  if (accepted + duplicates === 0) throw new Error('The server took no reading of this file.');
  return `${accepted} accepted, ${counted(duplicates, 'duplicate')}`;
}

export async function importLog(file: string, flags: Flags): Promise<void> {
  const { timeZone, dryRun } = importSettings(flags);
  const lost = { line: 0, value: 0, column: 0 };
  const onProblem = (problem: LogProblem): void => {
    lost[problem.lost] += 1;
    report(describeProblem(problem));
  };

  const batches = inBatches(readLog(file, { timeZone, now: Date.now() }, onProblem));
  const outcome = await (dryRun ? print(batches) : upload(batches, deviceAccess(flags), onProblem));
  const values = lost.value > 0 ? `, ${counted(lost.value, 'value')} skipped` : '';
  report(`${outcome}, ${counted(lost.line, 'line')} skipped${values}.`);
}
