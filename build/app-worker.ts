import { build, type Plugin } from 'vite';
import { releaseOf, WORKER_FILE } from './release.ts';

/**
 * Makes `worker` the app's `sw.js`. It shares modules with the page but can import no chunk, so it
 * is built apart. It starts with the release's name, so that a browser sees each release as new.
 */
export function appWorker(worker: string): Plugin {
  return {
    name: 'farm:app-worker',
    apply: 'build',
    enforce: 'post',
    async generateBundle(_options, bundle) {
      const built = await build({
        configFile: false,
        publicDir: false,
        logLevel: 'warn',
        build: { write: false, lib: { entry: worker, formats: ['iife'], name: 'worker' } },
      });
      const [result] = [built].flat();
      if (!result || !('output' in result)) return this.error('The worker was not built.');
      const source = `// Release ${releaseOf(bundle, '/').id}\n${result.output[0].code}`;
      this.emitFile({ type: 'asset', fileName: WORKER_FILE, source });
    },
  };
}
