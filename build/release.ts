import { createHash } from 'node:crypto';
import type { Plugin, Rolldown } from 'vite';

export const WORKER_FILE = 'sw.js';
const UNBUILT = '<meta name="release" content="unbuilt"';

/** Names a build after its files, whose own names hold their hashes. */
export function releaseOf(
  bundle: Rolldown.OutputBundle,
  base: string,
): { id: string; files: string[] } {
  const files = Object.keys(bundle)
    .filter((name) => name.startsWith('assets/'))
    .map((name) => base + name)
    .sort();
  return { id: createHash('sha256').update(files.join()).digest('hex').slice(0, 12), files };
}

/**
 * Puts the release's name into the page's `release` meta tag. `worker` becomes `sw.js`, and finds
 * the name and the files in `RELEASE`.
 */
export function release(worker: string): Plugin {
  let base = '/';
  return {
    name: 'farm:release',
    apply: 'build',
    // After Vite has added the page and the styles.
    enforce: 'post',
    configResolved(config) {
      base = config.base;
    },
    buildStart() {
      this.emitFile({ type: 'chunk', id: worker, fileName: WORKER_FILE });
    },
    generateBundle(_options, bundle) {
      const [page, script] = [bundle['index.html'], bundle[WORKER_FILE]];
      if (page?.type !== 'asset' || script?.type !== 'chunk')
        return this.error('No page or worker');
      if (script.imports.length > 0) this.error('A service worker must import nothing.');
      const { id, files } = releaseOf(bundle, base);
      page.source = String(page.source)
        .replace(UNBUILT, UNBUILT.replace('unbuilt', id))
        // A television keeps this script for a year, and a reload does not ask for it again.
        .replace('/start.js', `/start.js?release=${id}`);
      script.code = `const RELEASE=${JSON.stringify({ id, files })};${script.code}`;
    },
  };
}
