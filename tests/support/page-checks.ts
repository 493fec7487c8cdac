import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type BrowserContext, expect, type Frame, type Page } from '@playwright/test';
import type Axe from 'axe-core';

const AXE_SOURCE = readFileSync(
  createRequire(import.meta.url).resolve('axe-core/axe.min.js'),
  'utf8',
);

export interface ConsoleWatch {
  /** Lets through what a test provokes on purpose, such as a refused connection. */
  allow(pattern: RegExp): void;
  /** Every other error, warning and uncaught exception so far. */
  problems(): string[];
}

export function watchConsole(context: BrowserContext): ConsoleWatch {
  const lines: string[] = [];
  const allowed: RegExp[] = [];
  context.on('console', (message) => {
    if (!['error', 'warning'].includes(message.type())) return;
    lines.push(`${message.text()} (${message.location().url})`);
  });
  context.on('weberror', (thrown) => lines.push(`Uncaught ${thrown.error().stack}`));
  return {
    allow: (pattern) => void allowed.push(pattern),
    problems: () => lines.filter((line) => !allowed.some((pattern) => pattern.test(line))),
  };
}

/** Sending axe costs more than running it, so each document gets it once. */
async function loadAxe(frame: Frame) {
  if (await frame.evaluate(() => 'axe' in window)) return;
  await frame.evaluate(`${AXE_SOURCE};axe.configure({ allowedOrigins: ['<unsafe_all_origins>'] })`);
}

/** Runs in the page. */
async function runAxe(selector?: string) {
  // Halfway through a change of theme, or a toast's fading, nothing has its true contrast.
  const steady = new CSSStyleSheet();
  steady.replaceSync('* { transition: none !important } .toast { opacity: 1 !important }');
  document.adoptedStyleSheets.push(steady);
  const { axe } = window as unknown as { axe: typeof Axe };
  const { violations } = await axe.run(selector ?? document, { resultTypes: ['violations'] });
  document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== steady);
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target.join(' ')}: ${node.failureSummary}`),
  );
}

/** What axe finds in the page and its frames, or in the part that `selector` names. */
export async function findViolations(page: Page, selector?: string): Promise<string[]> {
  await Promise.all(page.frames().map(loadAxe));
  return page.evaluate(runAxe, selector);
}

export async function expectAccessible(page: Page, selector?: string): Promise<void> {
  expect(await findViolations(page, selector), 'accessibility violations').toEqual([]);
}
