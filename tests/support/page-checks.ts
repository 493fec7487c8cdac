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

/** Fails on any violation that axe finds in the page, or in the part that `selector` names. */
export async function expectAccessible(page: Page, selector?: string): Promise<void> {
  const axe = new AxeBuilder({ page });
  const { violations } = await (selector ? axe.include(selector) : axe).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target.join(' ')}: ${node.failureSummary}`),
  );
  expect(found, 'accessibility violations').toEqual([]);
}
