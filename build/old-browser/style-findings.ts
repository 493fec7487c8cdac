import type { Identifier } from '@mdn/browser-compat-data/types';
import { type AtRule, type Declaration, type Node, parse, type Rule } from 'postcss';
import parseSelector from 'postcss-selector-parser';
import parseValue from 'postcss-value-parser';
import { childOf, type Finding, firstChromium, isTooNew, mdn } from './support-data.ts';

type Use = [feature: string, data: Identifier | undefined];

/** Polish: a browser that ignores one of these shows its own default, and nothing is lost. */
const SAFE_TO_IGNORE = new Set([
  'accent-color',
  'forced-color-adjust',
  'print-color-adjust',
  'scrollbar-color',
  'scrollbar-gutter',
  'scrollbar-width',
  'text-decoration-thickness',
  'text-underline-offset',
  'text-wrap',
  '@media (forced-colors)',
  '@media (prefers-contrast)',
]);

/** MDN files these units by family. */
const UNIT_FAMILIES: [RegExp, string][] = [
  [/^dv/, 'viewport_percentage_units_dynamic'],
  [/^lv/, 'viewport_percentage_units_large'],
  [/^sv/, 'viewport_percentage_units_small'],
  [/^cq/, 'container_query_length_units'],
];

const FUNCTION_FAMILIES = ['color', 'gradient', 'image', 'basic-shape'];

function functionData(name: string): Identifier | undefined {
  const { types } = mdn().css;
  const inFamily = FUNCTION_FAMILIES.map((family) => childOf(childOf(types, family), name));
  return inFamily.find(Boolean) ?? childOf(types, name);
}

function unitData(unit: string): Identifier | undefined {
  const family = UNIT_FAMILIES.find(([pattern]) => pattern.test(unit));
  return childOf(childOf(mdn().css.types, 'length'), family?.[1] ?? unit);
}

/** Grids always had `start` and `end`, and flexbox got them in 93: `flex-start` suits both. */
function keywordData({ prop, parent }: Declaration, keyword: string): Identifier | undefined {
  const property = childOf(mdn().css.properties, prop);
  const isLaidOutAs = (layout: string): boolean =>
    Boolean(
      parent?.some(
        (node) => node.type === 'decl' && node.prop === 'display' && node.value.endsWith(layout),
      ),
    );
  if (prop.endsWith('-content') && isLaidOutAs('grid')) return undefined;
  const inFlexbox = childOf(childOf(property, 'context_flex'), `${keyword}_in_flex`);
  return (isLaidOutAs('flex') && inFlexbox) || childOf(property, keyword);
}

function usesOfDeclaration(declaration: Declaration): Use[] {
  const { prop, value } = declaration;
  if (SAFE_TO_IGNORE.has(prop)) return [];
  const uses: Use[] = [[prop, childOf(mdn().css.properties, prop)]];
  parseValue(value).walk((part) => {
    if (part.type === 'function') uses.push([`${part.value}()`, functionData(part.value)]);
    if (part.type !== 'word') return;
    const size = parseValue.unit(part.value);
    if (size) uses.push([`the unit ${size.unit}`, unitData(size.unit)]);
    else uses.push([`${prop}: ${part.value}`, keywordData(declaration, part.value)]);
  });
  return uses;
}

function usesOfRule(rule: Rule): Use[] {
  // An unknown selector voids its whole rule. If the rule is all about the focus ring, the
  // browser's own ring shows instead.
  if (rule.selectors.every((selector) => selector.includes(':focus-visible'))) return [];
  const uses: Use[] = [];
  parseSelector((selectors) => {
    selectors.walkPseudos(({ value, nodes }) => {
      const pseudo = childOf(mdn().css.selectors, value.replace(/^:+/, ''));
      uses.push([value, pseudo]);
      if (nodes.length > 1) uses.push([`a list in ${value}()`, childOf(pseudo, 'selector_list')]);
    });
  }).processSync(rule.selector);
  if (rule.parent?.type === 'rule') uses.push(['nesting', childOf(mdn().css.selectors, 'nesting')]);
  return uses;
}

function usesOfAtRule({ name, params }: AtRule): Use[] {
  const atRule = childOf(mdn().css['at-rules'], name);
  const conditions = [...params.matchAll(/\(\s*([a-z-]+)/g)].map(([, condition = '']) => condition);
  return [
    [`@${name}`, atRule],
    ...conditions.map((each): Use => [`@${name} (${each})`, childOf(atRule, each)]),
  ];
}

function isUnderSupports(node: Node | undefined): boolean {
  if (!node) return false;
  return (node as AtRule).name === 'supports' || isUnderSupports(node.parent);
}

/** `height: 100vh; height: 100dvh`. With `var()` there is no falling back: the value is unset. */
function followsFallback(declaration: Declaration): boolean {
  const previous = declaration.prev();
  const isPlain = !declaration.variable && !declaration.value.includes('var(');
  return isPlain && previous?.type === 'decl' && previous.prop === declaration.prop;
}

/** What a style sheet uses, with no fallback, that the oldest browser lacks. */
export function styleFindings(source: string): Finding[] {
  const findings: Finding[] = [];
  parse(source).walk((node) => {
    if (isUnderSupports(node)) return;
    const uses = [
      ...(node.type === 'decl' && !followsFallback(node) ? usesOfDeclaration(node) : []),
      ...(node.type === 'rule' ? usesOfRule(node) : []),
      ...(node.type === 'atrule' ? usesOfAtRule(node) : []),
    ];
    for (const [feature, data] of uses) {
      if (SAFE_TO_IGNORE.has(feature)) continue;
      findings.push({ feature, since: firstChromium(data), line: node.source?.start?.line });
    }
  });
  return findings.filter(isTooNew);
}
