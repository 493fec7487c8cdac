/* The page behind a token's `frame_url`: one element, chosen by the address's fragment. */
import { createI18n } from '../../i18n/create-i18n';
import { DEFAULT_LANGUAGE, directionOf, matchLanguage } from '../../i18n/language';
import { loadWidgetMessages } from '../../i18n/widget-messages';
import { createConnectionPool } from '../../store/connections';
import { attributeName, PROVIDER_TAG, WIDGET_TAGS, WIDGETS } from '../views/element-table';
import { defineElements } from './define-elements';
import pageStyles from './frame.css?inline';
import { problemText } from './problems';

const DEFAULT_WIDGET = 'farm-overview';
/** Frames share the browser's six connections to this server, and cannot share a request. */
const MAX_HOLDING_FRAMES = 2;

function isOurs(frame: Window | undefined): boolean {
  try {
    return frame?.location.pathname === location.pathname;
  } catch {
    // Another site's frame, or one in a sandbox, cannot be looked into.
    return false;
  }
}

function mayHold(): boolean {
  if (parent === window) return true;
  const siblings = Array.from({ length: parent.length }, (_, place) => parent[place]);
  return siblings.filter(isOurs).slice(0, MAX_HOLDING_FRAMES).includes(window);
}

async function unknownWidget(value: string, lang: string): Promise<string> {
  const language = matchLanguage(lang) ?? DEFAULT_LANGUAGE;
  const i18n = createI18n(language, await loadWidgetMessages(language));
  return problemText(i18n, {
    code: 'bad_attribute',
    attribute: 'widget',
    value,
    allowed: WIDGET_TAGS,
  });
}

async function show(): Promise<void> {
  const link = new URLSearchParams(location.hash.slice(1));
  const asked = link.get('widget') ?? DEFAULT_WIDGET;
  const tag = WIDGET_TAGS.find((each) => each === asked);
  const { body, documentElement: root } = document;
  root.lang = link.get('lang') ?? DEFAULT_LANGUAGE;
  root.dir = link.get('dir') ?? directionOf(matchLanguage(root.lang) ?? DEFAULT_LANGUAGE);
  if (!tag) {
    body.textContent = await unknownWidget(asked, root.lang);
    return;
  }

  const provider = document.createElement(PROVIDER_TAG);
  const widget = provider.appendChild(document.createElement(tag));
  const attributes = Object.keys(WIDGETS[tag].attributes).map(attributeName);
  for (const [name, value] of link) {
    if (attributes.includes(name)) widget.setAttribute(name, value);
    if (name.startsWith('--farm-')) provider.style.setProperty(name, value);
  }
  // This page may be framed by the origins of the token in its address, and so must show no other.
  const token = link.get('token');
  const id = new URLSearchParams(location.search).get('id');
  Object.assign(provider, { token: token && `${token}.${id}` });
  root.dataset.theme = link.get('theme') ?? 'light';
  body.textContent = '';
  body.append(provider);
}

function tellHeight(): void {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  if (height > 0) parent.postMessage({ type: 'farm-frame-height', height }, '*');
}

const sheet = new CSSStyleSheet();
sheet.replaceSync(pageStyles);
document.adoptedStyleSheets = [sheet];
defineElements(location.origin, createConnectionPool(mayHold));
new ResizeObserver(tellHeight).observe(document.body);
// The page's own script may start after the first height was told.
addEventListener('message', ({ data }) => data?.type === 'farm-frame-measure' && tellHeight());
addEventListener('hashchange', show);
void show();
