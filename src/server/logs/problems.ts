const LONGEST_QUOTE = 40;

/** The whole file cannot be read. The message names the cause. */
export class LogError extends Error {}

/** A part of a file that was left out, and why. */
export interface LogProblem {
  line: number;
  lost: 'line' | 'value' | 'column';
  reason: string;
}

/** A cell that cannot be read. `fileWide` says that the rest of its column is surely the same. */
export interface Unreadable {
  reason: string;
  fileWide?: boolean;
}

/** A file's text as it may stand in a message: short, and on one line. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}
