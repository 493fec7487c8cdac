import { readFileSync } from 'node:fs';
import { parseSync, traverse } from '@babel/core';
import { describe, expect, it } from 'vitest';

describe('the scripts for old televisions', () => {
  const NEWER_THAN_ES5 =
    /^(Arrow|Class|Template|Optional|Spread|Rest|ForOf|Await|Yield|ObjectMethod|\w+Pattern)/;

  function newerSyntax(source: string): string[] {
    const found: string[] = source.match(/,\s*\)/g) ?? [];
    traverse(parseSync(source, { configFile: false, sourceType: 'script' }) as never, {
      enter({ node }) {
        const isNewer =
          NEWER_THAN_ES5.test(node.type) ||
          (node.type === 'VariableDeclaration' && node.kind !== 'var') ||
          (node.type === 'ObjectProperty' && (node.shorthand || node.computed)) ||
          (node.type === 'CatchClause' && !node.param) ||
          ('operator' in node && /\?\?|\*\*|&&=|\|\|=/.test(node.operator));
        if (isNewer) found.push(node.type);
      },
    });
    return found;
  }

  it.each(['start.js', 'plain.js'])('keep to ES5 syntax in %s', (file) => {
    expect(newerSyntax(readFileSync(`src/kiosk/public/${file}`, 'utf8'))).toEqual([]);
    expect(newerSyntax('let a = () => b ?? { c };')).toHaveLength(4);
  });
});
