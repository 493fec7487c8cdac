import { transformAsync } from '@babel/core';
import type { Plugin } from 'vite';

const SIGNALS = 'module:@preact/signals-react-transform';

/**
 * Expands Lingui's macros and subscribes components to the signals that they read. Vite's usual
 * Babel bridge needs Node 22. Every component is subscribed, since one that reads a signal only
 * through a plain function would otherwise never draw again. One with no JSX is not taken for a
 * component, and needs a `@useSignals` comment.
 */
export function sourceTransforms(): Plugin {
  return {
    name: 'farm:source-transforms',
    enforce: 'pre',
    async transform(code, id) {
      if (!/\.tsx?$/.test(id) || id.includes('/node_modules/')) return null;
      const hasMacros = /@lingui\/\w+\/macro/.test(code);
      const hasComponents = id.endsWith('.tsx') || /\bfunction use[A-Z]/.test(code);
      if (!hasMacros && !hasComponents) return null;

      const result = await transformAsync(code, {
        filename: id,
        babelrc: false,
        configFile: false,
        sourceMaps: true,
        parserOpts: { plugins: id.endsWith('.tsx') ? ['typescript', 'jsx'] : ['typescript'] },
        plugins: [
          ...(hasMacros ? ['@lingui/babel-plugin-lingui-macro'] : []),
          ...(hasComponents ? [[SIGNALS, { mode: 'all' }]] : []),
        ],
      });
      return result?.code ? { code: result.code, map: result.map } : null;
    },
  };
}
