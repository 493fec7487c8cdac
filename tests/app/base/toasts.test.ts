import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createToasts } from '../../../src/app/base/toasts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test.each([
  [undefined, undefined, 4000],
  ['warning', undefined, 4000],
  ['critical', undefined, 8000],
  ['success', 3, 3000],
  ['critical', 10, 10_000],
] as const)('a %s toast given %s seconds lasts %i ms, and fades for 300', (type, seconds, ms) => {
  const toasts = createToasts();
  const after = (passedMs: number) => {
    vi.advanceTimersByTime(passedMs);
    return toasts.shown.value.map((toast) => (toast.isClosing ? 'fading' : 'shown')).join();
  };
  toasts.add('House 2 is too hot', type, seconds);
  expect([ms - 1, 1, 299, 1].map(after)).toEqual(['shown', 'fading', 'fading', '']);
});

test('closing one toast leaves the others', () => {
  const toasts = createToasts();
  toasts.add('first');
  toasts.add('second');
  toasts.close(toasts.shown.value[0]?.id ?? 0);
  vi.advanceTimersByTime(300);
  expect(toasts.shown.value).toMatchObject([{ message: 'second', type: 'default' }]);
});
