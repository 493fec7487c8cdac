import {
  CARD_PARTS,
  type DescribedElement,
  EVENTS,
  SLOTS,
} from '../../src/widgets/gallery/element-docs.ts';
import { PROVIDER_TAG } from '../../src/widgets/views/element-table.ts';
import { classNameOf, describeElements, describeVariables } from './describe-elements.ts';

const MODULE = 'farm-widgets.js';

const SUMMARY = {
  kind: 'field',
  name: 'summary',
  readonly: true,
  description: 'The latest data, or null before the first answer.',
  type: { text: 'FarmSummary | null' },
};

const listed = (words: Record<string, string>): object[] =>
  Object.entries(words).map(([name, description]) => ({ name, description }));

function declarationOf(element: DescribedElement): object {
  const { tag, description, attributes, events, parts, isCard } = element;
  const fields = attributes.map(({ property, description, type }) => ({
    kind: 'field',
    name: property,
    description,
    type: { text: type },
  }));
  return {
    kind: 'class',
    customElement: true,
    name: classNameOf(element),
    tagName: tag,
    description,
    superclass: { name: 'HTMLElement', package: 'global:' },
    attributes: attributes.map(({ name, property, description, type }) => ({
      name,
      fieldName: property,
      description,
      type: { text: type === 'FarmTokenSource' ? 'string' : type },
    })),
    members: tag === PROVIDER_TAG ? [...fields, SUMMARY] : fields,
    events: events.map((name) => ({
      name,
      description: EVENTS[name],
      type: { text: `FarmEventMap['${name}']` },
    })),
    slots: listed(isCard ? SLOTS : {}),
    cssParts: listed(isCard ? { ...CARD_PARTS, ...parts } : parts),
    cssProperties: describeVariables(),
  };
}

/** `custom-elements.json`, from which editors and frameworks learn the elements. */
export function manifest(): string {
  const elements = describeElements();
  const exports = elements.map((element) => ({
    kind: 'custom-element-definition',
    name: element.tag,
    declaration: { name: classNameOf(element), module: MODULE },
  }));
  const declarations = elements.map(declarationOf);
  const modules = [{ kind: 'javascript-module', path: MODULE, declarations, exports }];
  return JSON.stringify({ schemaVersion: '1.0.0', modules }, null, 2);
}
