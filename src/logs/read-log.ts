import type { Receipt, SentReading } from '../domain/api/ingest';
import { toIso } from '../domain/time/durations';
import type { LogPlan } from './plan-log';
import type { LogProblem } from './problems';
import { createRowReader, type LogReading } from './read-rows';
import { createTimeReader } from './times/time-reader';

type OnProblem = (problem: LogProblem) => void;

export interface Sent {
  accepted: number;
  duplicates: number;
  /** How much of the file is done, from 0 to 1. */
  share: number;
}

/** Few enough that live readings never wait long behind one commit of history. */
const BATCH_SIZE = 2000;

/** A log's readings in the file's order, some at a time. What is left out goes to `onProblem`. */
export async function* readLog(plan: LogPlan, onProblem: OnProblem): AsyncGenerator<LogReading[]> {
  const readRow = createRowReader(plan, createTimeReader(plan.time), { onProblem });
  const isLong = plan.series.some(({ key }) => key);
  let batch: LogReading[] = [];
  for await (const rows of plan.layout.sheet.rows()) {
    for (const row of rows) {
      const reading = readRow(row);
      if (!reading) continue;
      const last = batch.at(-1);
      // Where each metric has a row of its own, those of one moment make one reading.
      if (isLong && last?.at === reading.at) {
        last.values = { ...reading.values, ...last.values };
        continue;
      }
      if (batch.length === BATCH_SIZE) {
        yield batch;
        batch = [];
      }
      batch.push(reading);
    }
  }
  if (batch.length > 0) yield batch;
}

/** Sends a log as history, and tells after each call how far it has come. */
export async function* sendLog(
  plan: LogPlan,
  send: (readings: SentReading[]) => Promise<Receipt>,
  onProblem: OnProblem,
): AsyncGenerator<Sent> {
  let accepted = 0;
  let duplicates = 0;
  for await (const batch of readLog(plan, onProblem)) {
    const receipt = await send(
      batch.map(({ at, values }) => ({ timestamp: toIso(at), ...values })),
    );
    for (const { index, message } of receipt.rejected) {
      onProblem({ line: batch[index]?.line ?? 0, lost: 'line', code: 'refused', text: message });
    }
    accepted += receipt.accepted;
    duplicates += receipt.duplicates;
    const share = Math.min(1, (batch.at(-1)?.line ?? 0) / (plan.summary?.lastLine ?? 1));
    yield { accepted, duplicates, share };
  }
}
