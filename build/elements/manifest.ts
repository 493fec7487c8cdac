import { type DescribedElement, describeElements, describeVariables } from './describe-elements.ts';

const MODULE = 'dist/widgets/farm-widgets.js';

function declarationOf(element: DescribedElement): object {
  const { tag, className, description, attributes, events, parts } = element;
  return {
    kind: 'class',
    customElement: true,
    name: className,
    tagName: tag,
    description,
    superclass: { name: 'HTMLElement', package: 'global:' },
    attributes: attributes.map(({ name, property, description, type }) => ({
      name,
      fieldName: property,
      description,
      type: { text: type === 'FarmTokenSource' ? 'string' : type },
    })),
    members: attributes.map(({ property, description, type }) => ({
      kind: 'field',
      name: property,
      description,
      type: { text: type },
    })),
    events: events.map((event) => ({ ...event, type: { text: `FarmEventMap['${event.name}']` } })),
    cssParts: parts,
    cssProperties: describeVariables(),
  };
}

/** `custom-elements.json`, from which editors and frameworks learn the elements. */
export function manifest(): string {
  const elements = describeElements();
  const exports = elements.map(({ tag, className }) => ({
    kind: 'custom-element-definition',
    name: tag,
    declaration: { name: className, module: MODULE },
  }));
  const declarations = elements.map(declarationOf);
  const modules = [{ kind: 'javascript-module', path: MODULE, declarations, exports }];
  return JSON.stringify({ schemaVersion: '1.0.0', modules }, null, 2);
}
