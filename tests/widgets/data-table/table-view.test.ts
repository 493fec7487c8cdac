import { expect, test } from 'vitest';
import {
  changeView,
  DEFAULT_VIEW,
  nextSort,
  pageWindow,
} from '../../../src/widgets/data-table/table-view';

test.each([
  [1, 3, [1, 2, 3]],
  [3, 20, [1, 2, 3, 4, 5]],
  [4, 20, [2, 3, 4, 5, 6]],
  [19, 20, [16, 17, 18, 19, 20]],
])('page %d of %d offers %j', (page, pages, numbers) => {
  expect(pageWindow(page, pages)).toEqual(numbers);
});

test('a narrow pager offers fewer pages, and always the current one', () => {
  expect(pageWindow(9, 20, 3.7)).toEqual([8, 9, 10]);
  expect(pageWindow(9, 20, -1)).toEqual([9]);
});

test('a new column starts ascending, and the same one turns round', () => {
  const first = nextSort(DEFAULT_VIEW, 'co2');
  expect(first).toEqual({ sortBy: 'co2', sortOrder: 'asc' });
  expect(nextSort(first, 'co2').sortOrder).toBe('desc');
  expect(nextSort(DEFAULT_VIEW, 'timestamp').sortOrder).toBe('asc');
});

test('a filter or a sort goes back to the first page', () => {
  const third = changeView(DEFAULT_VIEW, { page: 3 });
  expect(third.page).toBe(3);
  expect(changeView(third, { status: 'warning' }).page).toBe(1);
  expect(changeView(third, { sortOrder: 'asc' }).page).toBe(1);
});
