import { type DescribedElement, describeElements, readElementSource } from './describe-elements.ts';

// React's own types are taken from its `div`, so that a project without React compiles too.
const JSX_HELPERS = `
type CommonProps<Tags> = Tags extends { div: infer Props } ? Omit<Props, 'ref'> : unknown;

type EventProps = { [Name in FarmEventName as \`on\${Name}\`]?: (event: FarmEventMap[Name]) => void };

type JsxProps<Tags, Target, Own> = CommonProps<Tags> &
  EventProps &
  Own & { ref?: { current: Target | null } | ((element: Target | null) => void) };
`;

function interfacesOf({ className, description, attributes }: DescribedElement): string {
  const properties = attributes.map(
    (each) => `  /** ${each.description} */\n  ${each.property}: ${each.type} | null | undefined;`,
  );
  const hyphenated = attributes
    .filter(({ name, property }) => name !== property)
    .map(({ name, type }) => `'${name}'?: ${type};`);
  const names = attributes.map(({ property }) => `'${property}'`).join(' | ');
  return `
/** ${description} */
export interface ${className} extends HTMLElement {
${properties.join('\n')}
}

export type ${className}Props = Partial<Pick<${className}, ${names}>> & { ${hyphenated.join(' ')} };
`;
}

/** The package's types, for the DOM and for React's JSX. */
export function declarations(): string {
  const elements = describeElements();
  const byTag = (typeOf: (className: string) => string): string =>
    elements.map(({ tag, className }) => `      '${tag}': ${typeOf(className)};`).join('\n');
  return `${readElementSource('widgets/elements/public-types.ts')}
${elements.map(interfacesOf).join('')}${JSX_HELPERS}
declare global {
  interface HTMLElementTagNameMap {
${byTag((name) => name)}
  }
}

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
${byTag((name) => `JsxProps<IntrinsicElements, ${name}, ${name}Props>`)}
    }
  }
}
`;
}
