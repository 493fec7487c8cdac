import type { Figures, Period, ReportAlarm } from '../api/report';
import { byMetric } from '../metrics/metrics';
import { sumHours } from './report-hours';

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

function sumFigures(parts: readonly Figures[]): Figures {
  const count = sum(parts.map((part) => part.count));
  const hours = sumHours(parts.map((part) => part.hours));
  if (count === 0) return { count, min: null, mean: null, max: null, hours };
  const mean = sum(parts.map((part) => (part.mean ?? 0) * part.count)) / count;
  return {
    count,
    min: Math.min(...parts.flatMap(({ min }) => min ?? [])),
    mean: Math.round(mean * 1e6) / 1e6,
    max: Math.max(...parts.flatMap(({ max }) => max ?? [])),
    hours,
  };
}

export function sumPeriods(periods: readonly Period[]): Period {
  return {
    hours: sum(periods.map(({ hours }) => hours)),
    ...byMetric((metric) => sumFigures(periods.map((period) => period[metric]))),
  };
}

export interface Answers {
  raised: number;
  unanswered: number;
  /** Of an even number, the slower of the middle two. */
  medianSeconds?: number;
  slowestSeconds?: number;
}

export function sumAnswers(alarms: readonly ReportAlarm[]): Answers {
  const waits = alarms.flatMap((alarm) => alarm.acknowledged_after_seconds ?? []);
  waits.sort((a, b) => a - b);
  return {
    raised: alarms.length,
    unanswered: alarms.length - waits.length,
    medianSeconds: waits[Math.floor(waits.length / 2)],
    slowestSeconds: waits[waits.length - 1],
  };
}
