/* Each element in words: the one source of the gallery, the manifest, the types and the manual. */
import { ALL_METRICS } from '../../domain/metrics/metrics.ts';
import { VALUE_STATUSES } from '../../domain/metrics/status.ts';
import {
  type AttributeSpec,
  attributeName,
  type ElementSpec,
  PROVIDER,
  PROVIDER_TAG,
  WIDGETS,
  type WidgetTag,
} from '../views/element-table.ts';
import type { FarmEventName } from '../views/public-types.ts';

type Words = Record<string, string>;

interface ElementDocs {
  description: string;
  /** Where they differ from the usual words. */
  attributes?: Words;
  events: FarmEventName[];
  parts: Words;
}

const ATTRIBUTES: Words = {
  deviceId: /*i18n*/ 'One device, by its id. Every house unless this or `house-id` is set.',
  houseId: /*i18n*/ 'One house, over all its devices: an `id` from `summary.houses`.',
  theme: /*i18n*/ "The provider's unless set, and otherwise light.",
  sensor: /*i18n*/ 'What is measured. Temperature unless set.',
  range: /*i18n*/ '24 hours unless set.',
  from: /*i18n*/ 'The start of a fixed period, in place of `range`: a date, or an ISO 8601 time.',
  to: /*i18n*/ 'The end of a fixed period.',
  heading: /*i18n*/ "In place of the sensor's name.",
  controls: /*i18n*/ 'Lets the visitor choose the period.',
  server:
    /*i18n*/ "The server's address. The script's origin unless set, so set it with the package.",
  token: /*i18n*/ 'An embed token. The property also takes a function, and is never reflected.',
};

const REQUIRED_DEVICE = /*i18n*/ 'One device, by its id. This or `house-id` is required.';

export const EVENTS: Record<FarmEventName, string> = {
  'farm-summary':
    /*i18n*/ 'The data or the connection changed. `detail` has `summary`, `link` and `error`.',
  'farm-device-select':
    /*i18n*/ 'A house was chosen. `detail` has `houseId`, and a `deviceId` in it.',
  'farm-alert-select': /*i18n*/ 'An alarm was chosen. `detail.alert` is that alarm.',
  'farm-token-refused': /*i18n*/ 'The server refused the token. `detail.code` says why.',
  'farm-error': /*i18n*/ 'The widget cannot show current data. `detail.code` says why.',
};

export const SLOTS: Words = {
  header: /*i18n*/ 'Takes the place of the title.',
  actions: /*i18n*/ 'Your own buttons or links, across from the title.',
};

export const CARD_PARTS: Words = {
  content: /*i18n*/ 'Everything that the widget shows.',
  card: /*i18n*/ 'The box around it.',
  header: /*i18n*/ 'The row of the title.',
  title: /*i18n*/ 'The title.',
  subtitle: /*i18n*/ 'The line under the title.',
  badge: /*i18n*/ 'A small label.',
  notice: /*i18n*/ 'A banner beside the data.',
  message: /*i18n*/ 'A message in place of the data.',
  spinner: /*i18n*/ 'Shown while loading.',
  button: /*i18n*/ 'A button.',
};

const PIECE_PARTS: Words = {
  content: /*i18n*/ 'Everything that the widget shows.',
  message: /*i18n*/ 'A message in place of the data.',
};

const SPARKLINE = /*i18n*/ 'The trend line.';
const VALUE = /*i18n*/ 'The number and its unit.';
const UNIT = /*i18n*/ 'The unit.';
const STATUS = /*i18n*/ 'The icon and words of its status.';

const TILE_PARTS: Words = {
  facts: /*i18n*/ 'The id, place and time under the name.',
  activity: /*i18n*/ 'The age of the last reading.',
  flock: /*i18n*/ "The flock's day, target and heat index.",
  tiles: /*i18n*/ 'The four tiles together.',
  tile: /*i18n*/ 'One sensor. Also `tile-STATUS`, such as `tile-high`.',
  label: /*i18n*/ "A sensor's name.",
  value: VALUE,
  unit: UNIT,
  spread: /*i18n*/ 'The spread of several sensors, and the worst of them.',
  others: /*i18n*/ 'Water, pressure, power and the like together.',
  other: /*i18n*/ 'One of those. Also `other-STATUS`.',
  sparkline: SPARKLINE,
  status: STATUS,
  range: /*i18n*/ "A value's allowed range, or its age when it is out of date.",
};

const DOCS: Record<WidgetTag | typeof PROVIDER_TAG, ElementDocs> = {
  'farm-provider': {
    description:
      /*i18n*/ 'Connects the widgets inside it to a farm, and gives the page the data. It draws nothing.',
    attributes: { theme: /*i18n*/ "Light unless set. `auto` follows the visitor's system." },
    events: ['farm-summary', 'farm-token-refused'],
    parts: {},
  },
  'farm-value': {
    description:
      /*i18n*/ 'One current value, in the font and colour of the text around it. Trouble adds a colour and an icon, and a stale value is struck out and says so. Water is the use today.',
    events: ['farm-error'],
    parts: { ...PIECE_PARTS, value: VALUE, unit: UNIT, status: STATUS },
  },
  'farm-status': {
    description:
      /*i18n*/ 'An icon and a few words, in the font of the text around them: how one house is doing, or with no house set, the most urgent thing on the farm.',
    attributes: { sensor: /*i18n*/ 'Only this, of one house. The whole house unless set.' },
    events: ['farm-error'],
    parts: { ...PIECE_PARTS, status: /*i18n*/ 'The words.' },
  },
  'farm-sparkline': {
    description:
      /*i18n*/ "A value's last three hours between its dashed limits, in the colour of the text. Give it any `width` and `height`. Its `font-size` sets the line's weight.",
    events: ['farm-error'],
    parts: { ...PIECE_PARTS, sparkline: SPARKLINE },
  },
  'farm-overview': {
    description:
      /*i18n*/ 'A tile for each house, the worst first. One number leads each: its temperature, or the value that is wrong.',
    events: ['farm-device-select', 'farm-error'],
    parts: {
      tiles: /*i18n*/ 'The houses together, as a grid.',
      house:
        /*i18n*/ 'One house. Also `house-ok`, `house-warn`, `house-high`, `house-low` or `house-unknown`.',
      value: VALUE,
      unit: UNIT,
      status: STATUS,
    },
  },
  'farm-house-card': {
    description:
      /*i18n*/ "A whole house's current values and, where it has several probes, its plan with each in its place.",
    events: ['farm-device-select', 'farm-error'],
    parts: { ...TILE_PARTS, plan: /*i18n*/ 'The plan.' },
  },
  'farm-device-card': {
    description: /*i18n*/ "One house's current values.",
    events: ['farm-device-select', 'farm-error'],
    parts: TILE_PARTS,
  },
  'farm-alerts': {
    description: /*i18n*/ 'The open alarms, the most urgent first.',
    events: ['farm-alert-select', 'farm-error'],
    parts: {
      alerts: /*i18n*/ 'The alarms together.',
      alert: /*i18n*/ 'One alarm. Also `alert-SEVERITY`, such as `alert-critical`.',
    },
  },
  'farm-chart': {
    description:
      /*i18n*/ "One sensor's history, with a line for each house unless one is set. It fills the `height` that you give it.",
    events: ['farm-error'],
    parts: {
      field: /*i18n*/ 'A control.',
      plot: /*i18n*/ 'The drawing.',
      legend: /*i18n*/ 'The names of the lines.',
      unit: UNIT,
    },
  },
  'farm-health-card': {
    description:
      /*i18n*/ "How well one house's sensors are working: a card for each of its devices.",
    events: ['farm-error'],
    parts: {
      score: /*i18n*/ 'The score.',
      facts: /*i18n*/ 'The place, the last reading and the open alarms.',
      issues: /*i18n*/ "The sensors' issues together.",
      issue: /*i18n*/ 'One issue.',
      unit: UNIT,
    },
  },
  'farm-data-table': {
    description: /*i18n*/ 'The readings, to filter, sort and export.',
    attributes: { deviceId: /*i18n*/ 'The device that its filter starts on.' },
    events: ['farm-error'],
    parts: {
      filters: /*i18n*/ 'The filters together.',
      field: /*i18n*/ 'A control.',
      summary: /*i18n*/ 'How many readings are shown.',
      selection: /*i18n*/ 'How many are selected.',
      table: /*i18n*/ 'The table.',
      row: /*i18n*/ 'One reading.',
      cell: /*i18n*/ 'A value. Also `cell-STATUS`, such as `cell-critical`.',
      pager: /*i18n*/ 'The page buttons.',
      unit: UNIT,
    },
  },
};

interface DescribedAttribute {
  name: string;
  property: string;
  /** In TypeScript. */
  type: string;
  description: string;
}

export interface DescribedElement extends Omit<ElementDocs, 'attributes'> {
  tag: string;
  attributes: DescribedAttribute[];
  /** A card also has `SLOTS` and `CARD_PARTS`. */
  isCard: boolean;
}

function typeOf({ type, values }: AttributeSpec): string {
  if (values) return values.map((value) => `'${value}'`).join(' | ');
  if (type === 'token') return 'FarmTokenSource';
  return type === 'boolean' ? type : 'string';
}

export function describeElement(tag: keyof typeof DOCS): DescribedElement {
  const spec: ElementSpec = tag === PROVIDER_TAG ? PROVIDER : WIDGETS[tag];
  const docs = DOCS[tag];
  const attributes = Object.entries(spec.attributes).map(([property, rule]) => {
    const usual = rule.required ? REQUIRED_DEVICE : ATTRIBUTES[property];
    const description = docs.attributes?.[property] ?? usual;
    if (!description) throw new Error(`${tag} has no words for ${property}.`);
    return { name: attributeName(property), property, type: typeOf(rule), description };
  });
  return { ...docs, tag, attributes, isCard: tag !== PROVIDER_TAG && !spec.inline };
}

/** Every public variable that a style sheet reads, with its first value: that of the light theme. */
export function variablesIn(css: string): { name: string; default: string }[] {
  const defaults = new Map<string, string>();
  for (const [, name = '', value = ''] of css.matchAll(/var\((--farm-[\w-]+), (.+)\);/g)) {
    if (!defaults.has(name)) defaults.set(name, value);
  }
  return [...defaults].map(([name, value]) => ({ name, default: value }));
}

const union = (names: readonly string[]): string => names.map((name) => `'${name}'`).join(' | ');

/** A file of public types as it is published: from its first export on, needing no other file. */
export function spellOutTypes(source: string): string {
  return source
    .slice(source.search(/^(export|\/\*\*)/m))
    .replace('AnyMetric', union(ALL_METRICS))
    .replace('ValueStatus', union(VALUE_STATUSES))
    .trim();
}
