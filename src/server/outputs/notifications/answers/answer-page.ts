/** The page behind a message's link. It has no script, so that any phone opens it at once. */
import { hash } from 'node:crypto';
import { msg } from '@lingui/core/macro';
import { directionOf, LANGUAGES, type Language } from '../../../../i18n/language';
import { serverI18n } from '../../../../i18n/server-i18n';
import { escapeMarkup, type Message } from '../wording/message';

/** Nothing is green, since a house whose alarm is answered may still be too hot. */
const STYLE = `
:root { color-scheme: light dark; font: 18px/1.5 system-ui, sans-serif; }
body { --tone: #1a2124; --on: #fff; margin: 0; background: #f3f3ef; color: #1a2124; }
main { max-width: 26em; margin: 0 auto; padding: 2em 1.25em; overflow-wrap: anywhere; }
h1 { margin: 0; color: var(--tone); font-size: 1.5em; line-height: 1.3; }
a { display: block; padding: 0.75em; color: inherit; text-align: center; }
button { width: 100%; margin: 1em 0; padding: 1.1em; border: 0; border-radius: 0.6em;
  background: var(--tone); color: var(--on); font: inherit; font-size: 1.3em; font-weight: 700; }
.open { --tone: #ba2318; }
@media (prefers-color-scheme: dark) {
  body { --tone: #eceff0; --on: #0f1315; background: #0f1315; color: #eceff0; }
  .open { --tone: #ff8f84; }
}`;

export const ANSWER_PAGE_POLICY: string = [
  "default-src 'none'",
  `style-src 'sha256-${hash('sha256', STYLE, 'base64')}'`,
  "img-src 'self'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join(';');

const inLanguage = (language: Language): string =>
  `lang="${language}" dir="${directionOf(language)}"`;

function page(language: Language, title: string, content: string): string {
  return `<!doctype html><html ${inLanguage(language)}><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="robots" content="noindex"><title>${escapeMarkup(title)}</title>
<style>${STYLE}</style><main>${content}</main></html>`;
}

function appLink(language: Language, path: string): string {
  const label = serverI18n(language)._(msg`Open in Farm Climate`);
  return `<a href="${escapeMarkup(path)}">${label}</a>`;
}

/** Only the button's POST acknowledges, so that a link's preview cannot. */
export function answerPage({ i18n, settings, title, body, path, needsAnswer }: Message): string {
  const button = `<form method="post"><button>${i18n._(msg`Acknowledge`)}</button></form>`;
  const words = `<h1>${escapeMarkup(title)}</h1><p>${escapeMarkup(body)}</p>`;
  const content = needsAnswer ? `<div class="open">${words}${button}</div>` : words;
  return page(settings.language, title, content + appLink(settings.language, path));
}

/** In each language, since nothing is known of who holds the link. */
export function deadLinkPage(): string {
  const sections = LANGUAGES.map((language) => {
    const i18n = serverI18n(language);
    const title = i18n._(msg`This link no longer works`);
    const advice = i18n._(msg`Nothing was acknowledged. Use a newer message, or the app.`);
    return `<div class="open" ${inLanguage(language)}><h1>${title}</h1><p>${advice}</p>${appLink(language, '/')}</div>`;
  });
  return page('en', 'Farm Climate', sections.join('<br>'));
}
