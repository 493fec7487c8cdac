// The way in for every `npm run` task. It keeps to old syntax and loads the rest only after the
// check, so that an old Node is told so instead of failing on a syntax error.
import { nodeVersionProblem } from './node-version.mjs';

const problem = nodeVersionProblem(process.versions.node);
if (problem) {
  console.error(problem);
  process.exit(1);
}

import('./tasks.mjs').then(({ runTask }) => runTask(process.argv[2], process.argv.slice(3)));
