/** A command's result, on standard output. */
export function say(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** A remark about the work, on standard error, so that it stays out of a piped result. */
export function report(line: string): void {
  process.stderr.write(`${line}\n`);
}

export function failureLine(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return `farm-climate: ${message.trim().replace(/\s*\n\s*/g, ' ')}\n`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
