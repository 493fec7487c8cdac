import { createRequire } from 'node:module';
import type { CompatData, Identifier } from '@mdn/browser-compat-data/types';

/** The Chromium of a television made in 2022. */
export const OLDEST_CHROMIUM = 85;

/** MDN's tables are 20 MB, so they are read on first use and not by every run of Vite. */
const load = createRequire(import.meta.url);
export const mdn = (): CompatData => load('@mdn/browser-compat-data');

export interface Finding {
  feature: string;
  /** The first Chromium that has it; Infinity when none does. */
  since: number;
  line: number | undefined;
}

/** A feature's own entry. Names such as `constructor` must not reach Object's prototype. */
export function childOf(parent: Identifier | undefined, name: string): Identifier | undefined {
  return parent && name !== '__compat' && Object.hasOwn(parent, name) ? parent[name] : undefined;
}

/** The first Chromium with the feature under its standard name. Zero for one that MDN lacks. */
export function firstChromium(feature: Identifier | undefined): number {
  const support = feature?.__compat?.support.chrome;
  if (!support) return 0;
  const versions = [support]
    .flat()
    .filter((entry) => !entry.prefix && !entry.alternative_name && !entry.flags)
    .map((entry) => Number(String(entry.version_added).replace('≤', '')))
    .filter(Number.isFinite);
  return Math.min(...versions);
}

export function isTooNew({ since }: Pick<Finding, 'since'>): boolean {
  return since > OLDEST_CHROMIUM;
}
