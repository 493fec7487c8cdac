import { expect, test } from 'vitest';
import type { AppStorage } from '../../../src/app/base/browser-storage';
import { readFarmChoice, writeFarmChoice } from '../../../src/app/base/farm-choice';

const FARM = '0b6f1c52-7d0e-4a55-9a35-3c1f6f0d8e11';

function storageWith(initial: string | null): AppStorage {
  let stored = initial;
  const write = (_: string, value: string | null) => {
    stored = value;
  };
  return { read: () => stored, write, watch: () => {} };
}

test.each([FARM, null, undefined])(
  'the choice %s is kept for its user, and for no other',
  (choice) => {
    const storage = storageWith(null);
    writeFarmChoice(storage, 'salma', choice);
    expect([readFarmChoice(storage, 'salma'), readFarmChoice(storage, 'omar')]).toEqual([
      choice,
      undefined,
    ]);
  },
);

test('a stored choice that could not go in a header is no choice', () => {
  expect(readFarmChoice(storageWith('salma مزرعة'), 'salma')).toBeUndefined();
});
