import { expect, test } from 'vitest';
import { healthScore, healthStatus } from '../../../src/domain/codes/health-score';

const perfect = { received: 1, sound: 1, severities: [], isBlind: false };

test.each([
  [100, 'excellent'],
  [90, 'excellent'],
  [89, 'good'],
  [75, 'good'],
  [74, 'fair'],
  [50, 'fair'],
  [49, 'poor'],
  [25, 'poor'],
  [24, 'critical'],
  [0, 'critical'],
  [null, 'unknown'],
])('a score of %s is %s', (score, status) => {
  expect(healthStatus(score)).toBe(status);
});

test('the score is the share received times the share that was sound', () => {
  expect(healthScore(perfect)).toBe(100);
  expect(healthScore({ ...perfect, received: 0.8, sound: 0.75 })).toBe(60);
});

test('the gravest issue holds a good day down, and never lifts a bad one', () => {
  expect(healthScore({ ...perfect, severities: ['info'] })).toBe(89);
  expect(healthScore({ ...perfect, severities: ['info', 'warning'] })).toBe(74);
  expect(healthScore({ ...perfect, severities: ['critical', 'info'] })).toBe(49);
  expect(healthScore({ ...perfect, received: 0.3, severities: ['info'] })).toBe(30);
  expect(healthScore({ ...perfect, isBlind: true })).toBe(0);
});
