/* Checks of a whole page. Each gives what it found wrong. */
import type { Page } from '@playwright/test';

const CONTROLS = 'a[href], button, input, select, textarea, summary, [role=button], [role=tab]';

/** Units, fields, formats and names that Arabic writes in Latin letters too. */
const LATIN_TERMS =
  /^(ppm|CO|NH|CSV|TSV|JSON|HTML|HTTPS?|MQTT|API|URL|UTC|QR|ISO|UUID|SMTP|curl|Excel|xlsx|csv|English|ammonia|Safari|iPhone|iPad|Android|Chrome|Firefox)$/;

export function findOverflow(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth <= clientWidth) return [];
    const outside = [...document.querySelectorAll('body *')].filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      return left < -1 || right > clientWidth + 1;
    });
    return [`${scrollWidth} px wide: ${outside.slice(0, 5).map((one) => one.className)}`];
  });
}

/** Presses Tab once round the page. Arrows move among tabs and radios, so one stands for all. */
export async function findUnreachable(page: Page): Promise<string[]> {
  const count = await page.evaluate((selector) => {
    addEventListener('focusin', ({ target }) => {
      if (target instanceof HTMLElement) target.dataset.reached = '';
    });
    document.querySelector<HTMLElement>('a[href]')?.focus();
    document.activeElement?.setAttribute('data-reached', '');
    return document.querySelectorAll(selector).length;
  }, CONTROLS);
  const missed = () =>
    page.evaluate(
      (selector) =>
        [...document.querySelectorAll(selector)]
          .filter((control) => control.checkVisibility({ visibilityProperty: true }))
          .filter((control) => !control.matches(':disabled, [data-reached], [inert] *'))
          .filter((control) => {
            const isArrowed = control.matches('[role=tab], [type=radio]');
            const group = control.closest('[role=tablist], [role=radiogroup], fieldset');
            return !(isArrowed && group?.querySelector('[data-reached]'));
          })
          .map((control) => control.outerHTML.slice(0, 120)),
      CONTROLS,
    );
  // A date has several stops, and a chart gains controls as it comes near.
  for (let presses = 0; presses < 4 * count; ) {
    const left = (await missed()).length;
    if (left === 0) break;
    for (let step = 0; step < left; step += 1) await page.keyboard.press('Tab');
    presses += left;
  }
  return missed();
}

/** English words in an Arabic page's texts and labels, but for code and the `given` names. */
export async function findEnglish(page: Page, given: string[]): Promise<string[]> {
  const texts = await page.evaluate(() => {
    const verbatim =
      'code, pre, script, style, noscript, [dir=ltr], body [lang=en], [translate=no]';
    const elements = [...document.querySelectorAll('title, body *')].filter(
      (element) => !element.closest(verbatim),
    );
    return elements.flatMap((element) => [
      ...[...element.childNodes].flatMap((node) => (node instanceof Text ? node.data : [])),
      ...['aria-label', 'title', 'placeholder', 'alt'].map((name) => element.getAttribute(name)),
    ]);
  });
  const isEnglish = (text: string) => {
    const own = given.reduce((rest, name) => rest.replaceAll(name, ''), text);
    // Addresses and the names of time zones and settings are not words.
    const words = own.replace(/^[A-Z]\w+\/.+$|\S*[/_@]\S*/g, '').match(/[a-z]{3,}/gi) ?? [];
    return words.some((word) => !LATIN_TERMS.test(word));
  };
  return [...new Set(texts)].filter((text): text is string => isEnglish(text ?? ''));
}
