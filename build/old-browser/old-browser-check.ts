import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import type { Plugin } from 'vite';
import { scriptFindings } from './script-findings.ts';
import { styleFindings } from './style-findings.ts';
import { type Finding, OLDEST_CHROMIUM } from './support-data.ts';

/** Uses in packages that were read and found harmless, though no guard can be seen in the module. */
const REVIEWED: { module: RegExp; features: string[] }[] = [
  // Only a key that is written to: where it is undefined, `using` does not exist either.
  { module: /\/@preact\/signals-(core|react)\//, features: ['Symbol.dispose'] },
  // Inside a `try`, whose `catch` commits the update without a transition.
  { module: /\/react-dom\//, features: ['.startViewTransition()'] },
  // Called only where it exists; the minifier has folded that test into a comma expression.
  { module: /\/lightweight-charts\//, features: ['.roundRect()'] },
];

const isReviewed = (file: string, { feature }: Finding): boolean =>
  REVIEWED.some(({ module, features }) => module.test(file) && features.includes(feature));

function describe(file: string, { feature, since, line }: Finding): string {
  // A script's lines have moved by the time that it is checked.
  const place = relative(process.cwd(), file) + (file.endsWith('.css') ? `:${line}` : '');
  const need = Number.isFinite(since) ? `needs Chromium ${since}` : 'is in no Chromium';
  return `  ${place}: ${feature} ${need}`;
}

/** Fails the build when a script or style sheet in it would break on the oldest browser. */
export function oldBrowserCheck(): Plugin {
  return {
    name: 'farm:old-browser-check',
    apply: 'build',
    // Before Vite drops the chunks that held only CSS.
    enforce: 'pre',
    generateBundle(_options, bundle) {
      const ids = Object.values(bundle).flatMap((file) => ('code' in file ? file.moduleIds : []));
      const lines = ids.flatMap((id) => {
        if (id.startsWith('\0')) return [];
        const file = id.replace(/\?.*/, '');
        const findings = file.endsWith('.css')
          ? styleFindings(readFileSync(file, 'utf8'))
          : scriptFindings(/\.[cm]?[jt]sx?$/.test(id) ? (this.getModuleInfo(id)?.code ?? '') : '');
        return findings
          .filter((finding) => !isReviewed(file, finding))
          .map((finding) => describe(file, finding));
      });
      if (lines.length === 0) return;
      this.error([`This must run on Chromium ${OLDEST_CHROMIUM}:`, ...new Set(lines)].join('\n'));
    },
  };
}
