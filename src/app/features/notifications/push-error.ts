export type PushProblem =
  | 'unsupported'
  | 'not_granted'
  | 'key_not_fetched'
  | 'key_missing'
  | 'no_answer'
  | 'refused'
  | 'not_saved';

/** The step of subscribing that failed. `cause` is what the server or the browser said. */
export class PushError extends Error {
  readonly problem: PushProblem;

  constructor(problem: PushProblem, cause?: unknown) {
    super(problem, { cause });
    this.problem = problem;
  }
}

export function failingAs(problem: PushProblem): (cause: unknown) => never {
  return (cause) => {
    throw new PushError(problem, cause);
  };
}
