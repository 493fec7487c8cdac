import { useEffect, useState } from 'react';
import type { LogChoices } from '../../../logs/columns/choices';
import { fromBlob, type LogFile } from '../../../logs/files/log-file';
import { type LogPlan, planLog } from '../../../logs/plan-log';
import { useFarmStore } from '../../../ui/farm-context';
import { noteSkipped, type Skipped } from './skipped';

interface Planned {
  /** The last plan stays while the next is worked out. */
  plan?: LogPlan;
  skipped?: Skipped;
  error?: unknown;
  /** The columns that tell devices apart, with their values, kept once a person has chosen. */
  sources: Record<string, string[]>;
  /** The choices that all this came from. */
  choices?: LogChoices;
}

function untilAborted({ size, read }: LogFile, signal: AbortSignal): LogFile {
  return {
    size,
    read(start, end) {
      signal.throwIfAborted();
      return read(start, end);
    },
  };
}

/** Reads the whole file again for each change of choices, and gives up a reading that is outdated. */
export function usePlan(file: File, choices: LogChoices): Planned {
  const store = useFarmStore();
  const [planned, setPlanned] = useState<Planned>({ sources: {} });

  useEffect(() => {
    const controller = new AbortController();
    const skipped: Skipped = new Map();
    const settle = (result: Pick<Planned, 'plan' | 'skipped' | 'error'>): void => {
      if (controller.signal.aborted) return;
      const asked = (result.plan?.questions ?? []).filter((one) => one.code === 'source');
      const found = Object.fromEntries(asked.map(({ column, options }) => [column, options]));
      setPlanned(({ sources }) => {
        const answered = Object.entries(sources).filter(([column]) => choices.where?.[column]);
        return { ...result, choices, sources: { ...Object.fromEntries(answered), ...found } };
      });
    };
    planLog(untilAborted(fromBlob(file), controller.signal), choices, {
      now: store.now.peek(),
      onProblem: (problem) => noteSkipped(skipped, problem),
    }).then(
      (plan) => settle({ plan, skipped }),
      (error: unknown) => settle({ error }),
    );
    return () => controller.abort();
  }, [file, choices, store]);

  return planned;
}
