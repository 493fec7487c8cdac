import { SERVER_PROBLEMS, type ServerProblem } from '../../../domain/codes/errors';

/** Far above any version that a farm reaches. */
const PROBLEM_STEP = 1e12;

/** A problem changes the summary when nothing can be stored, so it is added to the stored version. */
export function shownVersion(stored: number, problem: ServerProblem | null): number {
  return problem ? stored + (SERVER_PROBLEMS.indexOf(problem) + 1) * PROBLEM_STEP : stored;
}

export function storedVersion(shown: number): number {
  return shown % PROBLEM_STEP;
}
