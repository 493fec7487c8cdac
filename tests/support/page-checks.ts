import { AxeBuilder } from '@axe-core/playwright';
import { type BrowserContext, expect, type Page } from '@playwright/test';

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

/** What axe finds in the page, or in the part that `selector` names. */
export async function findViolations(page: Page, selector?: string): Promise<string[]> {
  // The usual mode opens a second page for each run, and describes every node that passes.
  const axe = new AxeBuilder({ page }).options({ resultTypes: ['violations'] }).setLegacyMode();
  const { violations } = await (selector ? axe.include(selector) : axe).analyze();
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target.join(' ')}: ${node.failureSummary}`),
  );
}

export async function expectAccessible(page: Page, selector?: string): Promise<void> {
  expect(await findViolations(page, selector), 'accessibility violations').toEqual([]);
}
