import { readFileSync } from 'node:fs';

const { engines } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const OLDEST = engines.node.replace('>=', '');

/** What to tell the user when `version` is too old, else null. */
export function nodeVersionProblem(version) {
  const [major, minor] = version.split('.').map(Number);
  const [oldestMajor, oldestMinor] = OLDEST.split('.').map(Number);
  if (major > oldestMajor || (major === oldestMajor && minor >= oldestMinor)) return null;
  return `Farm Climate needs Node.js ${OLDEST} or later, and this is ${version}. Get it from https://nodejs.org/`;
}
