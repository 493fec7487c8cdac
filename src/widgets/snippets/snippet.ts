/* The code that a partner copies, for the gallery and the app's Embed page alike. */
import { attributeName, isInline, type WidgetTag } from '../views/element-table.ts';

/** By property name. What is empty or false is left out. */
export type Attributes = Record<string, string | boolean | undefined>;

export interface Snippet {
  tag: WidgetTag;
  /** One element for each. */
  elements: Attributes[];
  /** Unset follows the page. */
  lang?: string;
  theme: string;
  server: string;
  token: string;
  frameUrl: string;
}

export type SnippetFormat = 'html' | 'frame' | 'react' | 'vue';

export const WIDGETS_PACKAGE = 'farm-climate-widgets';

/** For a page that cannot run the script that fits a frame to its content. */
const FRAME_HEIGHTS_PX: Partial<Record<WidgetTag, number>> = { 'farm-data-table': 900 };
const CARD_HEIGHT_PX = 420;
const LINE_HEIGHT_PX = 28;

function given(attributes: Attributes): [string, string | true][] {
  return Object.entries(attributes).flatMap(([name, value]) =>
    value ? [[attributeName(name), value]] : [],
  );
}

const escaped = (text: string): string =>
  text.replace(/[&"<>]/g, (mark) => (mark === '&' ? '&amp;' : `&#${mark.charCodeAt(0)};`));

function openingTag(name: string, attributes: Attributes): string {
  const written = given(attributes).map(([attribute, value]) =>
    value === true ? ` ${attribute}` : ` ${attribute}="${escaped(value)}"`,
  );
  return `<${name}${written.join('')}>`;
}

function markup({ tag, elements, server, token, lang, theme }: Snippet, indent = ''): string[] {
  const all = elements.map((attributes) => `${openingTag(tag, attributes)}</${tag}>`);
  return [
    openingTag('farm-provider', { server, token, lang, theme }),
    // Paragraphs keep several apart, where a style attribute could break the page's CSP.
    ...all.map((one) => (all.length > 1 ? `  <p>${one}</p>` : `  ${one}`)),
    '</farm-provider>',
  ].map((line) => indent + line);
}

function frames({ tag, elements, frameUrl, lang, theme }: Snippet): string[] {
  const height = FRAME_HEIGHTS_PX[tag] ?? (isInline(tag) ? LINE_HEIGHT_PX : CARD_HEIGHT_PX);
  return elements.map((attributes) => {
    const pairs = given({ widget: tag, ...attributes, lang, theme });
    const query = new URLSearchParams(pairs.map(([name, value]) => [name, String(value)]));
    // A bare `&` is safe before these names, and a builder's "address" box takes it as it stands.
    const src = `${frameUrl}&${query}`;
    return `<iframe src="${src}" title="Farm Climate" width="100%" height="${height}" frameborder="0"></iframe>`;
  });
}

const WRITERS: Record<SnippetFormat, (snippet: Snippet) => string[]> = {
  html: (snippet) => [
    `<script type="module" src="${snippet.server}/widgets/farm-widgets.js"></script>`,
    ...markup(snippet),
  ],
  frame: (snippet) => [
    ...frames(snippet),
    `<script type="module" src="${snippet.server}/widgets/farm-frames.js"></script>`,
  ],
  react: (snippet) => [
    `import '${WIDGETS_PACKAGE}';`,
    '',
    'export const Farm = () => (',
    ...markup(snippet, '  '),
    ');',
  ],
  vue: (snippet) => [
    '<script setup>',
    `import '${WIDGETS_PACKAGE}';`,
    '</script>',
    '',
    '<template>',
    ...markup(snippet, '  '),
    '</template>',
  ],
};

export function writeSnippet(format: SnippetFormat, snippet: Snippet): string {
  return WRITERS[format](snippet).join('\n');
}
