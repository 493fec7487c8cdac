import { EVENTS } from '../../src/widgets/elements/element-table.ts';
import { type DescribedElement, describeElements, describeVariables } from './describe-elements.ts';

const code = (text: string): string => `\`${text}\``;

function table(heads: string[], rows: string[][]): string {
  const lines = [heads, heads.map(() => '---'), ...rows];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function sectionOf(element: DescribedElement, commonParts: Set<string>): string {
  const attributes = element.attributes.map(({ name, property, type, required, description }) => [
    code(name),
    code(property),
    type.split(' | ').map(code).join(', '),
    required ? `Required without \`house-id\`. ${description}` : description,
  ]);
  const parts = element.parts
    .filter(({ name }) => !commonParts.has(name))
    .map(({ name, description }) => [code(name), description]);
  return [
    `## ${code(`<${element.tag}>`)}`,
    `${element.description} Events: ${element.events.map(({ name }) => code(name)).join(', ')}.`,
    table(['Attribute', 'Property', 'Type', 'Meaning'], attributes),
    ...(parts.length > 0 ? [table(['Part', 'Is'], parts)] : []),
  ].join('\n\n');
}

/** The text of docs/using/widget-reference.md. */
export function reference(): string {
  const elements = describeElements();
  const widgets = elements.filter(({ parts }) => parts.length > 0);
  const common = (widgets[0]?.parts ?? []).filter(({ name }) =>
    widgets.every(({ parts }) => parts.some((part) => part.name === name)),
  );
  const commonNames = new Set(common.map(({ name }) => name));
  const blocks = [
    '# Widget reference',
    'Made from `src/widgets/elements/element-table.ts` by `npm test -- tests/build/elements.test.ts -u`. [The widgets](widgets.md) is the guide. Every element also takes `lang` and `dir`.',
    ...elements.map((element) => sectionOf(element, commonNames)),
    '## Events',
    'They bubble, and cross shadow roots.',
    table(
      ['Event', 'Means'],
      Object.entries(EVENTS).map(([name, meaning]) => [code(name), meaning]),
    ),
    '## Parts of every widget',
    table(
      ['Part', 'Is'],
      common.map(({ name, description }) => [code(name), description]),
    ),
    '## Variables',
    '[Look and language](../contributing/look-and-language.md) says what each sets.',
    table(
      ['Variable', 'In the light theme'],
      describeVariables().map((variable) => [code(variable.name), code(variable.default)]),
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}
