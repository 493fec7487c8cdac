import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';

const SOURCE = `
  const [library, file, sql, ...parameters] = process.argv.slice(1);
  try {
    const statement = new (require(library))(file, { readonly: true }).prepare(sql);
    const value = statement.reader ? statement.pluck().get() : void statement.run(parameters);
    console.log(JSON.stringify({ value }));
  } catch ({ message, code }) {
    console.log(JSON.stringify({ message, code }));
  }`;

/**
 * Runs one statement that reads a whole database, and gives its first value. It has a process of
 * its own, since a thread cannot be stopped in the middle of a statement.
 */
export function runApart(
  file: string,
  [sql, ...parameters]: [string, ...string[]],
  signal?: AbortSignal,
): Promise<unknown> {
  const library = createRequire(import.meta.url).resolve('better-sqlite3');
  const args = ['--input-type=commonjs', '-e', SOURCE, library, file, sql, ...parameters];
  const env = { ...process.env, NODE_OPTIONS: '' };
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const stop = (): void => void child.kill('SIGKILL');
    const child = execFile(process.execPath, args, { env }, (error, output) => {
      signal?.removeEventListener('abort', stop);
      if (error) return reject(new Error(`It was stopped (${error.signal ?? error.code}).`));
      const { value, message, code } = JSON.parse(output);
      if (message === undefined) resolve(value);
      else reject(Object.assign(new Error(message), { code }));
    });
    signal?.addEventListener('abort', stop);
  });
}
