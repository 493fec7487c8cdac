import { readFileSync } from 'node:fs';
import { attributeName } from '../../src/widgets/elements/attributes.ts';
import {
  type AttributeSpec,
  ELEMENTS,
  type ElementSpec,
  EVENTS,
} from '../../src/widgets/elements/element-table.ts';

export interface Described {
  name: string;
  description: string;
}

export interface DescribedAttribute extends Described {
  property: string;
  /** In TypeScript. */
  type: string;
  required: boolean;
}

export interface DescribedElement {
  tag: string;
  className: string;
  description: string;
  attributes: DescribedAttribute[];
  events: Described[];
  parts: Described[];
}

export function readElementSource(path: string): string {
  return readFileSync(new URL(`../../src/${path}`, import.meta.url), 'utf8');
}

function typeOf({ type, values }: AttributeSpec): string {
  if (values) return values.map((value) => `'${value}'`).join(' | ');
  if (type === 'token') return 'FarmTokenSource';
  return type === 'boolean' ? type : 'string';
}

function describe(tag: string, spec: ElementSpec): DescribedElement {
  const words = tag.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
  return {
    tag,
    className: `${words}Element`,
    description: spec.description,
    attributes: Object.entries(spec.attributes).map(([property, attribute]) => ({
      name: attributeName(property),
      property,
      description: attribute.description,
      type: typeOf(attribute),
      required: attribute.required ?? false,
    })),
    events: spec.events.map((name) => ({ name, description: EVENTS[name] })),
    parts: Object.entries(spec.parts).map(([name, description]) => ({ name, description })),
  };
}

/** The table of elements, in the form that the manifest, the types and the reference share. */
export function describeElements(): DescribedElement[] {
  return Object.entries(ELEMENTS).map(([tag, spec]) => describe(tag, spec));
}

/** Every public variable that the style sheets read, with its value in the light theme. */
export function describeVariables(): { name: string; default: string }[] {
  const css = ['ui/tokens.css', 'widgets/elements/host.css'].map(readElementSource).join('\n');
  const defaults = new Map<string, string>();
  for (const [, name = '', value = ''] of css.matchAll(/var\((--farm-[\w-]+), (.+)\);/g)) {
    if (!defaults.has(name)) defaults.set(name, value);
  }
  return [...defaults].map(([name, value]) => ({ name, default: value }));
}
