import type { LogProblem } from '../logs/problems';

const OUTCOMES: Record<LogProblem['lost'], string> = {
  line: 'skipped',
  value: 'one value skipped',
  column: 'column not imported',
};

export function describeProblem({ line, lost, reason }: LogProblem): string {
  return `Line ${line}, ${OUTCOMES[lost]}: ${reason.replace(/\.$/, '')}.`;
}
