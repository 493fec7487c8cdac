// With their extensions, since the build's configuration reads this file too.
import { ALL_METRICS, METRICS } from '../../domain/metrics/metrics.ts';
import { THEME_CHOICES } from '../../ui/theme.ts';
import type { FarmEventDetails, FarmEventName } from './public-types.ts';

export interface AttributeSpec {
  /** An `instant` is an ISO 8601 time, or a plain date that means a whole day of the farm. */
  type: 'string' | 'boolean' | 'instant' | 'address' | 'token';
  /** The only values allowed. */
  values?: readonly string[];
  /** Unless the element has a `house-id`. */
  required?: boolean;
}

export interface ElementSpec {
  /** By property name: `deviceId` is the attribute `device-id`. */
  attributes: Record<string, AttributeSpec>;
  /** It sits in a line of the page's text, where the others are cards. */
  inline?: boolean;
}

const TEXT = { type: 'string' } as const;
const THEME = { type: 'string', values: THEME_CHOICES } as const;
const SENSOR = { type: 'string', values: ALL_METRICS } as const;
const ANY_HOUSE = { deviceId: TEXT, houseId: TEXT, theme: THEME } as const;
const ONE_HOUSE = { ...ANY_HOUSE, deviceId: { type: 'string', required: true } } as const;

export const PROVIDER_TAG = 'farm-provider';

export const PROVIDER = {
  attributes: { server: { type: 'address' }, token: { type: 'token' }, theme: THEME },
} as const satisfies ElementSpec;

/** What each widget takes. Its words are in the gallery's `element-docs.ts`, which no widget loads. */
export const WIDGETS = {
  'farm-value': { inline: true, attributes: { ...ONE_HOUSE, sensor: SENSOR } },
  'farm-status': { inline: true, attributes: { ...ANY_HOUSE, sensor: SENSOR } },
  'farm-sparkline': {
    inline: true,
    attributes: { ...ONE_HOUSE, sensor: { type: 'string', values: METRICS } },
  },
  'farm-overview': { attributes: ANY_HOUSE },
  'farm-house-card': { attributes: ONE_HOUSE },
  'farm-device-card': { attributes: ONE_HOUSE },
  'farm-alerts': { attributes: ANY_HOUSE },
  'farm-chart': {
    attributes: {
      ...ANY_HOUSE,
      sensor: SENSOR,
      range: { type: 'string', values: ['24h', '7d', '30d'] },
      from: { type: 'instant' },
      to: { type: 'instant' },
      heading: TEXT,
      controls: { type: 'boolean' },
    },
  },
  'farm-health-card': { attributes: ONE_HOUSE },
  'farm-data-table': { attributes: ANY_HOUSE },
} as const satisfies Record<string, ElementSpec>;

export type WidgetTag = keyof typeof WIDGETS;

export type InlineTag = {
  [Tag in WidgetTag]: (typeof WIDGETS)[Tag] extends { inline: true } ? Tag : never;
}[WidgetTag];

export type CardTag = Exclude<WidgetTag, InlineTag>;

export const WIDGET_TAGS = Object.keys(WIDGETS) as WidgetTag[];

export function isInline(tag: WidgetTag): tag is InlineTag {
  return 'inline' in WIDGETS[tag];
}

export function attributeName(property: string): string {
  return property.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

type ValueOf<Spec> = Spec extends { values: readonly (infer Value)[] }
  ? Value
  : Spec extends { type: 'boolean' }
    ? boolean
    : string;

type AttributesOf<Tag extends WidgetTag> = (typeof WIDGETS)[Tag]['attributes'];

export type Emit = <Name extends FarmEventName>(name: Name, detail: FarmEventDetails[Name]) => void;

/** A widget's attributes, by property name, once they have passed the table's checks. */
export type ViewProps<Tag extends WidgetTag> = {
  -readonly [Name in keyof AttributesOf<Tag>]?: ValueOf<AttributesOf<Tag>[Name]>;
} & { emit?: Emit };
