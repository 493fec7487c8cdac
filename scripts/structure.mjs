/** Checks the shape of `src`: no cycles, the server's tiers in order, and no unused exports. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseSync } from 'vite';

/** Lowest first. */
const TIERS = ['platform', 'people', 'things', 'watching', 'outputs', 'entry'];
/** Where a user of an export may be. */
const FOLDERS = ['src', 'tests', 'build', 'scripts'];
/** What these export is for the package's users, for code that the build writes, or for the worker pool. */
const PUBLIC =
  /\/(elements\/(main|shared-sheet)|public-types|client-types|farm-client)\.ts$|\.d\.ts$/;
/** Both `await import(…)` and the type `import(…).Name`. */
const LAZY_IMPORT = /\bimport\(\s*['"](\.[^'"]+)['"]/g;

function readModules(root) {
  const files = FOLDERS.filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true }).map((name) =>
        posix.join(folder, name.replaceAll('\\', '/')),
      ),
    )
    .filter((file) => /\.(tsx?|m?js)$/.test(file));
  const known = new Set(files);

  return new Map(
    files.map((file) => {
      const text = readFileSync(join(root, file), 'utf8');
      const { staticImports, staticExports } = parseSync(file, text).module;
      const exported = staticExports.flatMap(({ entries }) => entries);
      const namesOf = (entries) => entries.map(({ importName }) => importName.name ?? '*');
      const requests = [
        ...staticImports.map(({ moduleRequest, entries }) => [
          moduleRequest.value,
          namesOf(entries),
        ]),
        ...exported.flatMap((entry) =>
          entry.moduleRequest ? [[entry.moduleRequest.value, namesOf([entry])]] : [],
        ),
        // What is taken from a lazy import is not in its statement, so any word of the file may be.
        ...[...text.matchAll(LAZY_IMPORT)].map(([, request]) => [request, text.match(/\w+/g)]),
      ];
      const imports = requests.flatMap(([request, names]) => {
        const path = posix.join(posix.dirname(file), request);
        const target = ['', '.ts', '.tsx'].map((end) => path + end).find((each) => known.has(each));
        return request.startsWith('.') && target ? [{ from: file, to: target, names }] : [];
      });
      return [
        file,
        { imports, exports: exported.flatMap(({ exportName }) => exportName.name ?? []) },
      ];
    }),
  );
}

/** One cycle among the nodes that `nodesOf` gives each import's two ends, as the imports that form it. */
function findCycle(imports, nodesOf) {
  const edges = new Map();
  for (const each of imports) {
    const [from, to] = nodesOf(each);
    if (!edges.has(from)) edges.set(from, new Map());
    if (from !== to) edges.get(from).set(to, each);
  }
  const cleared = new Set();
  function visit(node, path) {
    const start = path.findIndex((step) => step.node === node);
    if (start >= 0) return path.slice(start).map(({ by }) => by);
    if (cleared.has(node)) return null;
    for (const [next, by] of edges.get(node) ?? []) {
      const cycle = visit(next, [...path, { node, by }]);
      if (cycle) return cycle;
    }
    cleared.add(node);
    return null;
  }
  return [...edges.keys()].reduce((found, node) => found ?? visit(node, []), null);
}

/** Where two paths part. A subfolder stands for all below it, and a folder's own files are one. */
function partingFolders({ from, to }) {
  const [a, b] = [from, to].map((file) => [...posix.dirname(file).split('/'), '*']);
  const depth = a.findIndex((name, place) => name !== b[place]);
  return [a, b].map((names) => names.slice(0, depth + 1).join('/'));
}

function cycleProblems(imports) {
  const cycles = {
    files: findCycle(imports, ({ from, to }) => [from, to]),
    folders: findCycle(imports, partingFolders),
  };
  return Object.entries(cycles).flatMap(([what, cycle]) => {
    const steps = cycle?.map(({ from, to }) => `\n  ${from} imports ${to}`);
    return steps ? [`A cycle between ${what}:${steps.join('')}`] : [];
  });
}

function tierProblems(imports) {
  const tierOf = (file) =>
    file.startsWith('src/server/') ? TIERS.indexOf(file.split('/')[2]) : null;
  return imports.flatMap(({ from, to }) => {
    if (tierOf(from) === -1) return [`${from} is in no tier: ${TIERS.join(', ')}`];
    const isUpward = tierOf(from) !== null && tierOf(to) > tierOf(from);
    return isUpward ? [`${from} imports ${to}, from a higher tier`] : [];
  });
}

function unusedExports(modules) {
  const imports = [...modules.values()].flatMap((module) => module.imports);
  const used = new Set(imports.flatMap(({ to, names }) => names.map((name) => `${to} ${name}`)));
  return [...modules]
    .filter(([file]) => file.startsWith('src/') && !PUBLIC.test(file) && !used.has(`${file} *`))
    .flatMap(([file, { exports }]) =>
      exports
        .filter((name) => !used.has(`${file} ${name}`))
        .map((name) => `${file} exports ${name}, which nothing imports`),
    );
}

/** A line for each fault in the project under `root`. Type imports and lazy ones count. */
export function structureProblems(root) {
  const modules = readModules(root);
  const imports = [...modules].flatMap(([file, module]) =>
    file.startsWith('src/') ? module.imports : [],
  );
  return [...cycleProblems(imports), ...new Set(tierProblems(imports)), ...unusedExports(modules)];
}
