import type { Plugin } from 'vite';

const PREFIX = '\0farm-adopted:';
/** Vite takes any id that ends in `.css` for a style sheet, and these are scripts. */
const SUFFIX = '.js';

/**
 * Turns each `import './x.css'` into a script that hands the file's text to `addStyles` in
 * `sheetModule`. Left alone, Vite would link the CSS from the head of the partner's page, where it
 * would restyle that page and never reach a shadow root. The text travels in the chunk that
 * imports it, so a lazy component brings its own.
 */
export function adoptedStyles(sheetModule: string): Plugin {
  return {
    name: 'farm:adopted-styles',
    enforce: 'pre',
    async resolveId(source, importer) {
      if (!source.endsWith('.css')) return null;
      const file = await this.resolve(source, importer);
      return file && { id: `${PREFIX}${file.id}${SUFFIX}`, moduleSideEffects: true };
    },
    load(id) {
      if (!id.startsWith(PREFIX)) return null;
      const file = id.slice(PREFIX.length, -SUFFIX.length);
      return [
        `import text from ${JSON.stringify(`${file}?inline`)};`,
        `import { addStyles } from ${JSON.stringify(sheetModule)};`,
        'addStyles(text);',
      ].join('\n');
    },
  };
}
