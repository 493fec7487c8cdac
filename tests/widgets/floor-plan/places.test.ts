import { expect, it } from 'vitest';
import { spreadOut } from '../../../src/widgets/floor-plan/places';

const MARKER = { width: 8, height: 4 };

it('leaves probes that are apart where they are', () => {
  const wanted = [0.1, 0.5, 0.93].map((x) => ({ x, y: 0.4 }));
  expect(spreadOut(wanted, { width: 48, height: 16 }, MARKER)).toEqual(wanted);
});

it('keeps a probe at its end of the house when another has its place', () => {
  const end = { x: 1, y: 0.5 };
  expect(spreadOut([end, end], { width: 48, height: 16 }, MARKER)).toEqual([
    end,
    { x: 1, y: 0.25 },
  ]);
});

it('gives no place to a probe that would cover another', () => {
  const middle = { x: 0.5, y: 0.5 };
  expect(spreadOut([middle, middle], MARKER, MARKER)).toEqual([middle, null]);
});
