import { type DescribedElement, spellOutTypes } from '../../src/widgets/gallery/element-docs.ts';
import { PROVIDER_TAG } from '../../src/widgets/views/element-table.ts';
import { classNameOf, describeElements, readSource } from './describe-elements.ts';

// React's own types are taken from its `div`, so that a project without React compiles too.
const FRAMEWORK_HELPERS = `
type CommonProps<Tags> = Tags extends { div: infer Props } ? Omit<Props, 'ref'> : unknown;

type EventProps = { [Name in FarmEventName as \`on\${Name}\`]?: (event: FarmEventMap[Name]) => void };

type JsxProps<Tags, Target, Own> = CommonProps<Tags> &
  EventProps &
  Own & { ref?: { current: Target | null } | ((element: Target | null) => void) };

type Pascal<Name> = Name extends \`\${infer Head}-\${infer Rest}\`
  ? \`\${Capitalize<Head>}\${Pascal<Rest>}\`
  : Capitalize<Name & string>;

type VueElement<Target, Own> = new () => Target & {
  $props: Own & {
    [Name in FarmEventName as \`on\${Pascal<Name>}\`]?: (event: FarmEventMap[Name]) => void;
  } & { class?: unknown; style?: unknown; id?: string; lang?: string; dir?: string };
};
`;

const SUMMARY = `
  /** The latest data, or null before the first answer. */
  readonly summary: FarmSummary | null;`;

function interfacesOf(element: DescribedElement): string {
  const { tag, description, attributes } = element;
  const className = classNameOf(element);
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
${properties.join('\n')}${tag === PROVIDER_TAG ? SUMMARY : ''}
}

export type ${className}Props = Partial<Pick<${className}, ${names}>> & { ${hyphenated.join(' ')} };
`;
}

const typesIn = (path: string): string => `${spellOutTypes(readSource(path))}\n\n`;

/** They need no DOM, so that a Node project compiles too. */
export function clientDeclarations(): string {
  return `${typesIn('src/store/client-types.ts')}/** It connects while it has a subscriber. */
export declare function createFarmClient(options: FarmClientOptions): FarmClient;
`;
}

/** The elements' types, for the DOM, React's JSX and Vue's templates. */
export function elementDeclarations(): string {
  const elements = describeElements();
  const byTag = (typeOf: (className: string) => string): string =>
    elements.map((each) => `      '${each.tag}': ${typeOf(classNameOf(each))};`).join('\n');
  return `${['src/store/client-types.ts', 'src/widgets/views/public-types.ts'].map(typesIn).join('')}
${elements.map(interfacesOf).join('')}${FRAMEWORK_HELPERS}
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

declare module 'vue' {
  interface GlobalComponents {
${byTag((name) => `VueElement<${name}, ${name}Props>`)}
  }
}
`;
}
