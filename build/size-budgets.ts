import { gzipSync } from 'node:zlib';
import type { Plugin, Rolldown } from 'vite';
import { GZIP } from './precompress.ts';

export interface Budget {
  name: string;
  /** Gzipped script and style, in thousands of bytes. */
  limitKb: number;
  /**
   * The modules that this load needs beside the entry, whether or not they are lazy. Each pattern
   * must match one, so that a renamed file cannot slip out of the count.
   */
  modules: RegExp[];
  /** The entry's name, where the face has several. */
  entry?: string;
  /** The catalogs that it needs, when that is not all of the face's. */
  catalogs?: string[];
  /** Counts only what is added to this earlier budget's load. */
  after?: Budget;
}

const BYTES_IN_KB = 1000;
const CATALOG = /(?<name>\w+)\.(?<language>\w+)\.po$/;

type Bundle = Rolldown.OutputBundle;
type Chunk = Rolldown.OutputChunk;

const chunksOf = (bundle: Bundle): Chunk[] =>
  Object.values(bundle).filter((file) => file.type === 'chunk');

/** The files that a browser fetches for these chunks: their static imports and their styles. */
function filesFor(bundle: Bundle, chunks: Chunk[]): Set<string> {
  const files = new Set(chunks.map((chunk) => chunk.fileName));
  for (const name of files) {
    const file = bundle[name];
    if (file?.type !== 'chunk') continue;
    for (const next of [...file.imports, ...(file.viteMetadata?.importedCss ?? [])])
      files.add(next);
  }
  return files;
}

function loadOf(bundle: Bundle, budget: Budget, language: string | undefined): Set<string> {
  const chunks = chunksOf(bundle);
  const holding = (matches: (id: string) => boolean): Chunk[] =>
    chunks.filter((chunk) => chunk.moduleIds.some(matches));
  const needed = budget.modules.flatMap((pattern) => {
    const found = holding((id) => pattern.test(id));
    if (found.length === 0) throw new Error(`${budget.name}: no module matches ${pattern}`);
    return found;
  });
  const catalogs = holding((id) => {
    const catalog = CATALOG.exec(id)?.groups;
    if (!catalog || catalog.language !== language) return false;
    return budget.catalogs?.some((name) => name === catalog.name) ?? true;
  });
  const entries = chunks.filter(({ isEntry, name }) => isEntry && name === (budget.entry ?? name));
  if (entries.length === 0) throw new Error(`${budget.name}: there is no entry ${budget.entry}`);
  return filesFor(bundle, [...entries, ...needed, ...catalogs]);
}

/** As it is served. At zlib's default level, the figure also differs by 1% between builds of Node. */
function gzippedBytes(file: Bundle[string] | undefined): number {
  return file ? gzipSync(file.type === 'chunk' ? file.code : file.source, GZIP).length : 0;
}

/** A page loads one language, so the figure is that of the heaviest. */
function measureKb(bundle: Bundle, budget: Budget): number {
  const ids = chunksOf(bundle).flatMap((chunk) => chunk.moduleIds);
  const languages = new Set(ids.map((id) => CATALOG.exec(id)?.groups?.language));
  const totals = [...languages].map((language) => {
    const earlier = budget.after && loadOf(bundle, budget.after, language);
    return [...loadOf(bundle, budget, language)]
      .filter((name) => !earlier?.has(name))
      .reduce((sum, name) => sum + gzippedBytes(bundle[name]), 0);
  });
  return Math.max(...totals) / BYTES_IN_KB;
}

/** Prints the size of each load, and fails the build when one is over its budget. */
export function sizeBudgets(budgets: Budget[]): Plugin {
  return {
    name: 'farm:size-budgets',
    apply: 'build',
    writeBundle(_options, bundle) {
      for (const budget of budgets) {
        const sizeKb = measureKb(bundle, budget);
        const figure = `${budget.name}: ${sizeKb.toFixed(1)} kB gzipped, of ${budget.limitKb} kB`;
        if (sizeKb > budget.limitKb) this.error(`Over budget. ${figure}`);
        console.log(figure);
      }
    },
  };
}
