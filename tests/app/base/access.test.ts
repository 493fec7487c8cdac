import { expect, test } from 'vitest';
import { mayOpen } from '../../../src/app/base/access';

const KINDS = ['anyone', 'signed-out', 'signed-in', 'manager', 'admin'] as const;

test.each([
  [undefined, ['anyone', 'signed-out']],
  ['user', ['anyone', 'signed-in']],
  ['manager', ['anyone', 'signed-in']],
  ['Admin', ['anyone', 'signed-in']],
  ['admin', ['anyone', 'signed-in', 'admin']],
])('the role %s opens the screens for %j', (role, open) => {
  expect(KINDS.filter((access) => mayOpen(access, role, false))).toEqual(open);
});

test("a farm's manager opens its screens, but not the admin's", () => {
  const open = KINDS.filter((access) => mayOpen(access, 'user', true));
  expect(open).toEqual(['anyone', 'signed-in', 'manager']);
});
