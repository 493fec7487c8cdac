// @vitest-environment happy-dom
import { beforeEach, expect, it } from 'vitest';
import { keepAccess, keepSuccessor, recallAccess, recallSummary } from '../../src/kiosk/memory';

const KEY = 'farm-climate.kiosk';

function openWindow(hash = '') {
  sessionStorage.clear();
  location.hash = hash;
  return recallAccess();
}

beforeEach(() => localStorage.clear());

it('opens what the first release stored', () => {
  localStorage.setItem(KEY, 'token=old&lang=ar');
  localStorage.setItem(`${KEY}.summary`, '{"version":7}');
  expect(openWindow()).toEqual({ token: 'old', lang: 'ar' });
  expect(recallSummary('old')).toEqual({ version: 7 });
});

it("keeps a window's own display through a reload, whatever another window has stored since", () => {
  keepAccess(openWindow('#token=east'));
  expect(location.hash).toBe('');
  localStorage.setItem(KEY, 'token=west&lang=ar');
  localStorage.setItem(`${KEY}.summary`, '{"version":7}');
  expect(recallAccess()).toEqual({ token: 'east', lang: null });
  expect(recallSummary('east')).toBeUndefined();
  expect(openWindow('#token=east').lang).toBeNull();
});

it('follows a revoked start page to the newest pairing', () => {
  keepSuccessor('link', 'second');
  keepSuccessor('second', 'third');
  expect(openWindow('#token=link').token).toBe('third');
  expect(openWindow('#token=another').token).toBe('another');
});
