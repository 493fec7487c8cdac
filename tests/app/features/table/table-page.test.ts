import { expect, test } from 'vitest';
import { readView, writeView } from '../../../../src/app/features/table/table-page';
import { DEFAULT_VIEW } from '../../../../src/widgets/data-table/table-view';

test('an address holds only what differs from the default, and gives it back', () => {
  expect(String(writeView(DEFAULT_VIEW))).toBe('');
  const view = { ...DEFAULT_VIEW, search: '55 % & عنبر+', to: '2026-04-24', page: 7, pageSize: 50 };
  expect(readView(new URLSearchParams(String(writeView(view))))).toEqual(view);
});

test('what an address gets wrong is left at its default', () => {
  const address = 'status=bad&from=2026-02-30&sortBy=x&sortOrder=up&page=-1&pageSize=7';
  expect(readView(new URLSearchParams(address))).toEqual(DEFAULT_VIEW);
});
