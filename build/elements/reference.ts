import { CARD_PARTS, EVENTS, SLOTS } from '../../src/widgets/gallery/element-docs.ts';
import { describeElements, describeVariables } from './describe-elements.ts';

const code = (text: string): string => `\`${text}\``;
const codes = (names: string[]): string => names.map(code).join(' ');

function table(heads: string[], rows: string[][]): string {
  const lines = [heads, heads.map(() => '---'), ...rows];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const meanings = (head: string, words: Record<string, string>): string =>
  table(
    [head, 'Means'],
    Object.entries(words).map(([name, meaning]) => [code(name), meaning]),
  );

/** The text of docs/using/widget-reference.md. */
export function reference(): string {
  const elements = describeElements();
  const attributes = new Map<string, string[]>();
  for (const { name, type, description } of elements.flatMap((each) => each.attributes)) {
    const values = type.includes('|') ? codes(type.replaceAll("'", '').split(' | ')) : '';
    if (!attributes.has(name)) attributes.set(name, [code(name), description, values]);
  }
  const blocks = [
    '# Widget reference',
    "Made from `src/widgets/gallery/element-docs.ts` by `npm test -- tests/build/elements.test.ts -u`. [The widgets](widgets.md) is the guide, and the server's gallery at `/widgets/` explains each part.",
    '## Elements',
    table(
      ['Element', 'Shows', 'Attributes', 'Parts'],
      elements.map(({ tag, description, attributes: own, parts }) => [
        code(`<${tag}>`),
        description,
        codes(own.map(({ name }) => name)),
        codes(Object.keys(parts)),
      ]),
    ),
    `Every card also has the parts ${codes(Object.keys(CARD_PARTS))}, and two slots.`,
    meanings('Slot', SLOTS),
    '## Attributes',
    'Each is a property too: `house-id` is `houseId`. Every element also takes `lang` and `dir`.',
    table(['Attribute', 'Means', 'Values'], [...attributes.values()]),
    '## Events',
    'They bubble, and cross shadow roots.',
    meanings('Event', EVENTS),
    '## Variables',
    '[Look and language](../contributing/look-and-language.md) says what each sets.',
    table(
      ['Variable', 'In the light theme'],
      describeVariables().map((variable) => [code(variable.name), code(variable.default)]),
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}
