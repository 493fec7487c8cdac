import type { Plugin } from 'vite';
import { declarations } from './declarations.ts';
import { manifest } from './manifest.ts';

/** Writes the manifest and the types beside the widgets' script. */
export function elementFiles(): Plugin {
  return {
    name: 'farm:element-files',
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: 'custom-elements.json', source: manifest() });
      this.emitFile({ type: 'asset', fileName: 'farm-widgets.d.ts', source: declarations() });
    },
  };
}
