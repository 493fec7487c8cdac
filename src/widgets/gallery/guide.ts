/* The gallery's prose. Text between backticks is code. */
import { WIDGETS_PACKAGE } from '../snippets/snippet';

export interface Sample {
  server: string;
  token: string;
  houseId: string;
  frameUrl: string;
}

/** A paragraph, code to copy, or a table that the gallery makes. */
export type Block = string | ((sample: Sample) => string) | { table: 'variables' | 'types' };

export interface Topic {
  id: string;
  title: string;
  blocks: Block[];
}

export const START: Topic = {
  id: 'start',
  title: /*i18n*/ 'Start here',
  blocks: [
    /*i18n*/ 'The farm gives you an embed token, made on the Embed page of its app. Paste it above, and every example on this page shows that farm and carries its ids. Then load one script and put widgets inside a provider:',
    ({
      server,
      token,
      houseId,
    }) => `<script type="module" src="${server}/widgets/farm-widgets.js"></script>

<farm-provider token="${token}">
  <p>It is <farm-value house-id="${houseId}"></farm-value> in the house.</p>
  <farm-alerts></farm-alerts>
</farm-provider>`,
    /*i18n*/ "A widget uses its nearest provider, or else the page's only one. Providers with the same server and token share one connection. Every attribute is also a property (`house-id` is `houseId`), and may change at any time. Events bubble.",
    /*i18n*/ 'Widgets speak English or Arabic, by the nearest `lang` and `dir`. When the connection is lost they keep the last values, marked as stale, and never show them as fine.',
    /*i18n*/ "A site on HTTPS needs a server on HTTPS. A Content Security Policy needs only the server's origin, in `script-src` and `connect-src`. If the token lists websites, yours must be one of them, with its port.",
  ],
};

export const TOPICS: Topic[] = [
  {
    id: 'data',
    title: /*i18n*/ 'The data itself',
    blocks: [
      /*i18n*/ "To lay out the houses yourself, listen for `farm-summary`. It comes with each change, and at least every 30 seconds. The provider's `summary` property holds the latest, or null before the first. Build your markup once for each house, and let the small widgets keep it current:",
      () => `const provider = document.querySelector('farm-provider');
const list = document.querySelector('#houses'); // a <ul> inside the provider
let drawn;

function draw(summary) {
  const houses = summary?.houses ?? [];
  const key = JSON.stringify(houses.map(({ id, name }) => [id, name]));
  if (key === drawn) return;
  drawn = key;
  list.replaceChildren(...houses.map((house) => {
    const item = document.createElement('li');
    const value = document.createElement('farm-value');
    value.setAttribute('house-id', house.id);
    item.append(house.name, ' ', value);
    return item;
  }));
}

provider.addEventListener('farm-summary', ({ detail }) => draw(detail.summary));
draw(provider.summary);`,
      /*i18n*/ 'The client gives the same data with no elements and no React, in a browser or in Node. It shares the connection of providers that come from the same script address or package.',
      ({
        server,
        token,
        houseId,
      }) => `import { createFarmClient } from '${server}/widgets/farm-client.js';
// or: from '${WIDGETS_PACKAGE}/client'

const farm = createFarmClient({ server: '${server}', token: '${token}' });
const stop = farm.subscribe(({ summary, link }) => {
  for (const house of summary?.houses ?? []) {
    console.log(link, house.name, house.values.temperature);
  }
});

const history = await farm.get('/houses/${houseId}/series', { metric: 'temperature', interval: 'hour' });`,
      /*i18n*/ 'If you draw a number yourself, show its `status` too: `stale` means that nobody knows the air now. Say so when `farm.simulated` is true. Units are °C, % humidity, ppm, litres and Pa. Every other read is described at `/api/openapi.json`.',
      { table: 'types' },
    ],
  },
  {
    id: 'look',
    title: /*i18n*/ 'Your own look',
    blocks: [
      /*i18n*/ "The small widgets take your font, size and colour, so they are the way to a page that looks like yours alone. Cards shut your page's styles out: set variables on any ancestor, and reach inside with `::part()`. On a dark page set `theme` too, so that the colours of trouble can be read.",
      () => `farm-provider {
  --farm-font: Georgia, serif;
  --farm-surface: #fffaf0;
  --farm-accent: #6b3a7a;
  --farm-accent-soft: #f1e4f3;
  --farm-radius: 0px;
}
farm-alerts::part(card) { border: 2px solid; }
farm-device-card::part(tile-high) { outline: 2px solid; }
farm-value::part(unit) { font-size: 0.5em; }`,
      /*i18n*/ 'A small widget has its status as a CSS state: `normal`, `warning`, `high`, `low`, `suspect`, `failed`, `stale` or `none`. So your own markup can follow it, in browsers from mid-2024 on:',
      () => `li:has(farm-status:state(high)) { background: #fdebe8; }
li:has(farm-status:state(stale)) { border-style: dashed; }`,
      /*i18n*/ 'Every card has two slots. What you put in them is styled by your page.',
      ({ houseId }) => `<farm-device-card house-id="${houseId}">
  <h3 slot="header">North shed</h3>
  <a slot="actions" href="/order">Order feed</a>
</farm-device-card>`,
      /*i18n*/ '`surface` is a card and `surface-2` a tile in it. `accent` is for controls and badges, on `accent-soft`, so set both. Charts do not use it. `ok`, `warn`, `high`, `low` and `unknown` are the colours of a status, each with a `-soft` background, and `on-tone` is text on them. `space` is the smallest step of spacing. A variable holds in both themes.',
      { table: 'variables' },
    ],
  },
  {
    id: 'frames',
    title: /*i18n*/ 'Frames',
    blocks: [
      /*i18n*/ "Where a site allows only iframes, take the token's `frame_url`, and add `widget`, that element's attributes, `lang`, `theme` and any `--farm-` variables, each URL-encoded. The code below has yours, and a script gets it from the client with `farm.get('/access-tokens/self')`. Only the token's websites may frame it, and a Content Security Policy needs the server in `frame-src`. If a site builder wraps your frame in one of its own, the token must list both sites.",
      ({
        frameUrl,
        houseId,
      }) => `<iframe src="${frameUrl}&widget=farm-device-card&house-id=${houseId}&--farm-accent=%236b3a7a"
  title="House" width="100%" height="420" frameborder="0"></iframe>`,
      /*i18n*/ 'A frame tells its page its height. If the page may run a script, `/widgets/farm-frames.js` fits every frame to it:',
      ({ server }) => `<script type="module" src="${server}/widgets/farm-frames.js"></script>`,
      /*i18n*/ 'Or listen yourself:',
      () => `addEventListener('message', ({ source, data }) => {
  if (source === frame.contentWindow && data.type === 'farm-frame-height') frame.height = data.height;
});`,
    ],
  },
  {
    id: 'package',
    title: /*i18n*/ 'React, Vue and the package',
    blocks: [
      /*i18n*/ 'This server hands out the package that matches it: the elements, the client, their types and a custom elements manifest. It has no dependencies. Keep the file with your project.',
      ({ server }) => `curl -O ${server}/widgets/${WIDGETS_PACKAGE}.tgz
npm install ./${WIDGETS_PACKAGE}.tgz`,
      /*i18n*/ "Importing it defines the elements, and does nothing on a server, so server rendering works. In React 19 an event is a prop such as `onfarm-alert-select`. After server rendering, give a token function through a `ref`, since hydration sets no properties. The client fits React's own hook:",
      ({ server, token }) => `import { createFarmClient } from '${WIDGETS_PACKAGE}/client';
import { useSyncExternalStore } from 'react';

const farm = createFarmClient({ server: '${server}', token: '${token}' });

export function HouseCount() {
  const { summary } = useSyncExternalStore(farm.subscribe, farm.getState, farm.getState);
  return <p>{summary?.houses.length}</p>;
}`,
      /*i18n*/ 'In Vue an event is `@farm-alert-select`. Tell its compiler that these tags are custom elements:',
      () =>
        `vue({ template: { compilerOptions: { isCustomElement: (tag) => tag.startsWith('farm-') } } })`,
    ],
  },
  {
    id: 'tokens',
    title: /*i18n*/ 'Private data',
    blocks: [
      /*i18n*/ 'Anyone who sees your page can copy its token. For data that is not public, ask the farm for an issuer token and keep it on your server. After your own sign-in, make each visitor a short-lived token:',
      ({ server }) => `curl ${server}/api/access-tokens -H "Authorization: Bearer $ISSUER_TOKEN" \\
  -H 'Content-Type: application/json' \\
  -d '{"name": "Visitor", "kind": "embed", "expires_in": 900}'`,
      /*i18n*/ 'Give the provider a function, and it asks again whenever the token runs out:',
      () => `provider.token = async () => (await fetch('/token', { method: 'POST' })).text();`,
    ],
  },
  {
    id: 'problems',
    title: /*i18n*/ 'When nothing shows',
    blocks: [
      /*i18n*/ 'A card says what is wrong. A small widget shows a dash, with the cause as its tooltip. Both fire `farm-error`, whose `detail.code` is `no_provider`, `several_providers`, `no_token`, `token_refused`, `origin_not_allowed`, `connection_lost`, `load_failed`, `house_not_found`, `device_not_found`, `missing_attribute` or `bad_attribute`.',
      () => `addEventListener('farm-error', (event) => console.warn(event.target, event.detail));`,
    ],
  },
];
