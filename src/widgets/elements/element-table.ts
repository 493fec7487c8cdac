import { ALL_METRICS } from '../../domain/metrics/metrics.ts';
import { THEME_CHOICES } from '../../ui/theme.ts';
import type { FarmEventName } from './public-types.ts';

export interface AttributeSpec {
  /** An `instant` is an ISO 8601 time, or a plain date that means a whole day of the farm. */
  type: 'string' | 'boolean' | 'instant' | 'address' | 'token';
  description: string;
  /** The only values allowed. */
  values?: readonly string[];
  /** Unless the element has a `house-id`. */
  required?: boolean;
}

export interface ElementSpec {
  description: string;
  /** By property name: `deviceId` is the attribute `device-id`. */
  attributes: Record<string, AttributeSpec>;
  events: readonly FarmEventName[];
  parts: Record<string, string>;
}

const THEME = {
  type: 'string',
  values: THEME_CHOICES,
  description: "Light unless set. `auto` follows the visitor's system.",
} as const;

const HOUSE_ID = { type: 'string', description: "A house's id, in place of `device-id`." } as const;

const WIDGET_PARTS = {
  content: 'Everything that the widget shows.',
  card: 'The frame.',
  header: 'The row of the title.',
  title: 'The title.',
  badge: 'A small label.',
  notice: 'A banner beside the data.',
  message: 'A message in place of the data.',
  spinner: 'Shown while loading.',
  button: 'A button.',
} as const;

export const EVENTS: Record<FarmEventName, string> = {
  'farm-device-select':
    'A house was chosen. `detail.deviceId` is its id. With `house-id`, `detail.houseId` is that.',
  'farm-alert-select': 'An alarm was chosen. `detail.alert` is that alarm.',
  'farm-token-refused': 'The server refused the token. `detail.code` says why.',
  'farm-error': 'The widget shows a message in place of current data. `detail.code` says why.',
};

export const PROVIDER_TAG = 'farm-provider';

export const PROVIDER = {
  description: 'Holds the one connection that its widgets share.',
  attributes: {
    server: {
      type: 'address',
      description: "The server's address. The script's origin unless set.",
    },
    token: {
      type: 'token',
      description: 'An embed token. The property also takes a function, and is never reflected.',
    },
    theme: THEME,
  },
  events: ['farm-token-refused'],
  parts: {},
} as const satisfies ElementSpec;

/** Each widget's public face. Its element, checks and types are all made from this. */
export const WIDGETS = {
  'farm-device-card': {
    description: "One house's current values.",
    attributes: {
      deviceId: { type: 'string', required: true, description: "The device's id or UUID." },
      houseId: HOUSE_ID,
      theme: THEME,
    },
    events: ['farm-device-select', 'farm-error'],
    parts: {
      ...WIDGET_PARTS,
      facts: 'The id, place and time under the name.',
      activity: 'The age of the last reading.',
      flock: "The flock's day, target and heat index.",
      tiles: 'The four tiles together.',
      tile: 'One sensor. Also `tile-STATUS`, such as `tile-high`.',
      label: "A sensor's name.",
      value: "A sensor's value.",
      spread: 'The spread of several sensors, and the worst of them.',
      others: 'Water, pressure, power and the like together.',
      other: 'One of those. Also `other-STATUS`.',
      sparkline: "A value's trend.",
      status: "A value's status.",
      range: "A value's allowed range, or its age when it is out of date.",
    },
  },
  'farm-alerts': {
    description: 'The open alarms.',
    attributes: {
      deviceId: { type: 'string', description: 'Only this device. All devices unless set.' },
      houseId: HOUSE_ID,
      theme: THEME,
    },
    events: ['farm-alert-select', 'farm-error'],
    parts: {
      ...WIDGET_PARTS,
      alerts: 'The alarms together.',
      alert: 'One alarm. Also `alert-SEVERITY`, such as `alert-critical`.',
    },
  },
  'farm-chart': {
    description: "One sensor's history.",
    attributes: {
      deviceId: { type: 'string', description: 'Only this device. A line for each unless set.' },
      houseId: HOUSE_ID,
      sensor: { type: 'string', values: ALL_METRICS, description: 'Temperature unless set.' },
      range: { type: 'string', values: ['24h', '7d', '30d'], description: '24 hours unless set.' },
      from: { type: 'instant', description: 'The start of a fixed period, in place of `range`.' },
      to: { type: 'instant', description: 'The end of a fixed period.' },
      heading: { type: 'string', description: "In place of the sensor's name." },
      controls: { type: 'boolean', description: 'Lets the visitor choose the period.' },
      theme: THEME,
    },
    events: ['farm-error'],
    parts: {
      ...WIDGET_PARTS,
      field: 'A control.',
      plot: 'The drawing.',
      legend: 'The names of the lines.',
    },
  },
  'farm-health-card': {
    description: "How well one house's sensors are working.",
    attributes: {
      deviceId: { type: 'string', required: true, description: "The device's id or UUID." },
      houseId: HOUSE_ID,
      theme: THEME,
    },
    events: ['farm-error'],
    parts: {
      ...WIDGET_PARTS,
      score: 'The score.',
      facts: 'The place, the last reading and the open alarms.',
      issues: "The sensors' issues together.",
      issue: 'One issue.',
    },
  },
  'farm-data-table': {
    description: 'The readings, to filter, sort and export.',
    attributes: {
      deviceId: { type: 'string', description: 'The device that its filter starts on.' },
      houseId: HOUSE_ID,
      theme: THEME,
    },
    events: ['farm-error'],
    parts: {
      ...WIDGET_PARTS,
      filters: 'The filters together.',
      field: 'A filter.',
      summary: 'How many readings are shown.',
      selection: 'How many are selected.',
      table: 'The table.',
      row: 'One reading.',
      cell: 'A value. Also `cell-STATUS`, such as `cell-critical`.',
      pager: 'The page buttons.',
    },
  },
} as const satisfies Record<string, ElementSpec>;

export const ELEMENTS: Record<string, ElementSpec> = { [PROVIDER_TAG]: PROVIDER, ...WIDGETS };

export type WidgetTag = keyof typeof WIDGETS;

type ValueOf<Spec> = Spec extends { values: readonly (infer Value)[] }
  ? Value
  : Spec extends { type: 'boolean' }
    ? boolean
    : string;

type AttributesOf<Tag extends WidgetTag> = (typeof WIDGETS)[Tag]['attributes'];

/** A widget's attributes, by property name, once they have passed the table's checks. */
export type WidgetProps<Tag extends WidgetTag> = {
  -readonly [Name in keyof AttributesOf<Tag>]?: ValueOf<AttributesOf<Tag>[Name]>;
};
