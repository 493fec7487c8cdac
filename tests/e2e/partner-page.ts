import type { Page } from '@playwright/test';
import { test as base } from './fixtures';

export const WIDGET_TAGS = [
  'farm-device-card',
  'farm-alerts',
  'farm-chart',
  'farm-health-card',
  'farm-data-table',
];

export interface PartnerPage {
  /** The widgets' script. */
  script: string;
  /** Opens another origin's page, under a CSP that allows nothing inline. */
  open(body: string, options?: { html?: string; head?: string; doctype?: string }): Promise<void>;
  /** The API calls that the page has begun, as paths. */
  calls: string[];
}

export const test = base.extend<{ partnerPage: PartnerPage }>({
  partnerPage: async ({ page, partner, server }, use) => {
    const script = `${server.url}/widgets/farm-widgets.js`;
    const calls: string[] = [];
    page.on('request', (request) => {
      const { pathname } = new URL(request.url());
      if (pathname.startsWith('/api/')) calls.push(pathname);
    });
    await use({
      script,
      calls,
      async open(body, options = {}) {
        const { html = 'lang="en"', head = `<script type="module" src="${script}"></script>` } =
          options;
        const text = `${options.doctype ?? '<!doctype html>'}<html ${html}><title>Partner</title>${head}<main>${body}</main>`;
        const policy = `default-src 'self' ${server.url}`;
        await page.goto(partner.add('/page.html', text, { 'content-security-policy': policy }));
      },
    });
  },
});

export const temperatureIn = (page: Page, selector = 'farm-device-card') =>
  page.locator(selector).locator('[data-metric="temperature"]');
