import { readFileSync } from 'node:fs';
import { parseSync, traverse } from '@babel/core';
import { describe, expect, it } from 'vitest';
import { shortName } from '../../src/i18n/short-name';
import { layOutHouses } from '../../src/kiosk/slides/house-layout';
import { brightnessAt, driftAt } from '../../src/kiosk/upkeep/panel-care';

describe('the plan of all houses', () => {
  it.each([
    { width: 82, height: 36 },
    { width: 63, height: 25 },
    { width: 46.4, height: 69 },
    { width: 35.7, height: 50 },
    { width: 116, height: 36 },
  ])('gives each of 1 to 60 houses a readable cell in %j', (area) => {
    for (let count = 1; count <= 60; count += 1) {
      const { scale, columns, rows, perPage, isTable } = layOutHouses(count, area);
      expect(scale).toBeGreaterThanOrEqual(1);
      expect(columns * rows).toBeGreaterThanOrEqual(perPage);
      if (isTable) expect(columns).toBe(1);
    }
  });
});

it('shortens a long name in its middle, so that its number survives', () => {
  const name = 'North broiler house behind the old feed mill, by the canal road, number 12';
  expect(shortName(name)).toBe('North broiler house behind the old … road, number 12');
  expect(shortName('x'.repeat(200))).toHaveLength(60);
  expect(shortName('x'.repeat(60))).toBe('x'.repeat(60));
});

it.each([
  ['22:00', '05:00', ['22:00', '00:00', '04:59'], ['21:59', '05:00']],
  ['01:00', '05:00', ['01:00', '04:59'], ['00:59', '05:00', '23:00']],
])('dims from %s until %s', (start, end, night, day) => {
  const at = (time: string) => brightnessAt({ start, end, brightness: 40 }, time);
  expect(night.map(at)).toEqual(night.map(() => 0.4));
  expect(day.map(at)).toEqual(day.map(() => 1));
});

it('moves the picture every two minutes, by no more than the margin can spare', () => {
  const places = Array.from({ length: 16 }, (_, step) => driftAt(step * 120_000));
  expect(new Set(places.map((place) => JSON.stringify(place))).size).toBe(16);
  const lengths = places.flatMap((place) => Object.values(place).map(Number.parseFloat));
  expect(Math.max(...lengths.map(Math.abs))).toBeLessThanOrEqual(0.5);
});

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
