import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

/** Debian keeps servers here, which is not on an ordinary user's PATH. */
const SERVER_FOLDERS = ['/usr/sbin', '/usr/local/sbin'];
const SUFFIX = process.platform === 'win32' ? '.exe' : '';

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The full path of a program that a suite needs, looked for on PATH and then in `folders`. Several
 * names are tried in turn, and a name may be a full path.
 *
 * When it is absent this prints how to install it and gives null, so that the suite can skip. With
 * FARM_TEST_REQUIRE_ALL=1 it throws instead.
 */
export function findProgram(
  name: string | string[],
  installHint: string,
  folders: string[] = [],
): string | null {
  const names = [name].flat();
  const onPath = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const searched = [...onPath, ...SERVER_FOLDERS, ...folders];
  const found = names
    .flatMap((each) => [each, each + SUFFIX])
    .flatMap((file) => searched.map((folder) => resolve(folder, file)))
    .find(isProgram);
  if (found) return found;

  const absence = `${names[0]} was not found`;
  if (process.env.FARM_TEST_REQUIRE_ALL === '1') {
    throw new Error(`${absence}, and FARM_TEST_REQUIRE_ALL=1 lets no test skip. ${installHint}`);
  }
  // Not console.warn: Vitest hides the console of a file whose tests are all skipped.
  process.stderr.write(`${absence}, so the tests that need it are skipped. ${installHint}\n`);
  return null;
}
