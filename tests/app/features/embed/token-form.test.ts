import { expect, test } from 'vitest';
import { readOrigins } from '../../../../src/app/features/embed/token-form';

test.each([
  ['', []],
  ['portal.example.com', ['https://portal.example.com']],
  [' HTTPS://Portal.Example.com/growers?x=1 ', ['https://portal.example.com']],
  ['http://localhost:3000, a.example، a.example/', ['http://localhost:3000', 'https://a.example']],
])('%j names the origins %j', (typed, origins) => {
  expect(readOrigins(typed)).toEqual({ origins, unreadable: undefined });
});

test.each(['ftp://a.example', '*.example.com', 'https://'])('%j is no website', (typed) => {
  expect(readOrigins(`a.example ${typed}`).unreadable).toBe(typed);
});
