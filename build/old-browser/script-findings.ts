import { type NodePath, parseSync, traverse, type types } from '@babel/core';
import type { Identifier } from '@mdn/browser-compat-data/types';
import { childOf, type Finding, firstChromium, isTooNew, mdn } from './support-data.ts';

type Member = types.MemberExpression | types.OptionalMemberExpression;

const GLOBAL_OBJECTS = new Set(['window', 'globalThis', 'self']);

/** Globals that are instances, and the interface under which MDN files their members. */
const INSTANCES = new Map([
  ['crypto', 'Crypto'],
  ['document', 'Document'],
  ['navigator', 'Navigator'],
  ['performance', 'Performance'],
]);

/**
 * A bundle has no types, so a method is known by its name alone. These are the types whose methods
 * are looked for; a name counts only if it is new on all that have it.
 */
const EVERYDAY_TYPES = [
  ...['Array', 'String', 'Map', 'Set', 'Promise', 'AbortSignal', 'Blob', 'Response'],
  ...['Node', 'Element', 'HTMLElement', 'HTMLInputElement', 'HTMLDialogElement', 'ShadowRoot'],
  ...['HTMLFormElement', 'CanvasRenderingContext2D'],
];

const interfaceData = (name: string): Identifier | undefined =>
  childOf(mdn().javascript.builtins, name) ?? childOf(mdn().api, name);

const globalData = (name: string): Identifier | undefined =>
  interfaceData(name) ?? childOf(mdn().api.Window, name);

function staticData(owner: string, name: string): Identifier | undefined {
  if (GLOBAL_OBJECTS.has(owner)) return globalData(name);
  const type = interfaceData(INSTANCES.get(owner) ?? owner);
  return childOf(type, `${name}_static`) ?? childOf(type, name);
}

function methodSince(name: string): number {
  const versions = EVERYDAY_TYPES.map((type) => childOf(interfaceData(type), name))
    .filter(Boolean)
    .map(firstChromium);
  return versions.length > 0 ? Math.min(...versions) : 0;
}

function nameOf(node: types.Node): string | undefined {
  if (node.type === 'Identifier') return node.name;
  const isMember = node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression';
  return isMember && !node.computed ? nameOf(node.property) : undefined;
}

/** `x.values()`, as opposed to `Object.values(x)`, which gives an array. */
const isIterator = (node: types.Node): boolean =>
  node.type === 'CallExpression' &&
  node.arguments.length === 0 &&
  ['keys', 'values', 'entries'].includes(nameOf(node.callee) ?? '');

/** Whether the code only asks if the feature is there: `typeof x`, `x?.()`, `if (x)`, `x && …`. */
function isProbe({ parent, parentPath, key }: NodePath): boolean {
  if (parent.type === 'UnaryExpression') return ['typeof', '!'].includes(parent.operator);
  if (parent.type === 'LogicalExpression')
    return key === 'left' || (parentPath !== null && isProbe(parentPath));
  if (parent.type === 'OptionalCallExpression') return key === 'callee' && parent.optional;
  if (parent.type === 'OptionalMemberExpression') return key === 'object' && parent.optional;
  return key === 'test';
}

/**
 * The globals and methods that a module uses and the oldest browser lacks. A feature that the
 * module asks about anywhere counts as guarded. Syntax is not looked at: the build rewrites it.
 */
export function scriptFindings(source: string): Finding[] {
  const uses: (Finding & { name: string })[] = [];
  const probed = new Set<string>();

  function note(path: NodePath, name: string, feature: string, since: number): void {
    if (isProbe(path)) probed.add(name);
    else uses.push({ name, feature, since, line: path.node.loc?.start.line });
  }

  function visitMember(path: NodePath<Member>): void {
    const name = nameOf(path.node);
    if (!name) return;
    const { object } = path.node;
    if (
      object.type === 'Identifier' &&
      globalData(object.name) &&
      !path.scope.getBinding(object.name)
    ) {
      note(path, name, `${object.name}.${name}`, firstChromium(staticData(object.name, name)));
    } else if (isIterator(object) && name !== 'next') {
      const helper = childOf(interfaceData('Iterator'), name);
      note(path, name, `an iterator's .${name}()`, firstChromium(helper));
    } else if (path.key === 'callee' || path.parentPath.isUnaryExpression({ operator: 'typeof' })) {
      // Only `typeof` asks about a method: `if (reading.at)` is more likely about a field.
      note(path, name, `.${name}()`, methodSince(name));
    }
  }

  const tree = parseSync(source, { babelrc: false, configFile: false, sourceType: 'unambiguous' });
  if (!tree) throw new Error('The script could not be parsed.');
  traverse(tree, {
    MemberExpression: visitMember,
    OptionalMemberExpression: visitMember,
    Identifier(path) {
      const { name } = path.node;
      const isGlobal = !path.scope.getBinding(name) && (path as NodePath).isReferencedIdentifier();
      if (isGlobal) note(path, name, name, firstChromium(globalData(name)));
    },
    // `x.method ? x.method() : …` asks about the method that it goes on to call.
    ConditionalExpression({ node: { test, consequent } }) {
      if (test.type !== 'MemberExpression' || consequent.type !== 'CallExpression') return;
      const name = nameOf(test);
      const { callee } = consequent;
      if (name && callee.type === 'MemberExpression' && nameOf(callee) === name) probed.add(name);
    },
    BinaryExpression({ node }) {
      if (node.operator === 'in' && node.left.type === 'StringLiteral') probed.add(node.left.value);
    },
  });
  return uses
    .filter((use) => isTooNew(use) && !probed.has(use.name))
    .map(({ feature, since, line }) => ({ feature, since, line }));
}
