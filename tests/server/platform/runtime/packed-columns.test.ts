import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  packColumns,
  toColumns,
  unpackColumns,
} from '../../../../src/server/platform/runtime/packed-columns';

const decimal = fc
  .tuple(fc.integer(), fc.nat(8))
  .map(([whole, decimals]) => whole / 10 ** decimals);
const edge = fc.constantFrom(
  0,
  -0,
  Number.NaN,
  2 ** 50,
  1 - 2 ** 50,
  2 ** 50 - 1,
  5e-324,
  1e308,
  0.1 + 0.2,
);
const column = fc.array(fc.oneof(fc.double(), decimal, fc.maxSafeInteger(), edge), {
  maxLength: 200,
  size: 'max',
});

it('gives back any double, bit for bit', () => {
  const property = fc.property(fc.array(column), fc.boolean(), (lists, deflate) => {
    const columns = new Map(lists.map((list, place) => [`عمود ${place}`, Float64Array.from(list)]));
    const { names, get } = unpackColumns(packColumns(toColumns(columns), { deflate }));
    expect(names.map((name) => [...(get(name) ?? [])])).toEqual(lists);
    expect(get('another')).toBeUndefined();
  });
  fc.assert(property, { seed: 16, numRuns: 200 });
});

it('reads the form that databases hold', () => {
  // One decimal; 21.5 as a step of 215; none; a step of -1; and a third as eight bytes.
  const numbers = '01 b003 00 03 01555555555555d53f'.replaceAll(' ', '');
  const index = Buffer.from('[["t",4,14]]');
  const blob = Buffer.concat([
    Buffer.of(index.length, 0, 0, 0),
    index,
    Buffer.from(numbers, 'hex'),
  ]);
  const values = Float64Array.of(21.5, Number.NaN, 21.4, 1 / 3);
  expect(unpackColumns(blob).get('t')).toEqual(values);
  expect(packColumns(toColumns(new Map([['t', values]])), { deflate: true })).toEqual(blob);
});
