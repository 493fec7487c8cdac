import { expect, test } from 'vitest';
import { statusText } from '../../src/i18n/metric-text';
import { serverI18n } from '../../src/i18n/server-i18n';

test.each([
  ['temperature', 'normal', 'Optimal'],
  ['temperature', 'high', 'Too High'],
  ['humidity', 'low', 'Too Low'],
  ['co2', 'normal', 'Safe Level'],
  ['co2', 'high', 'Dangerous Level'],
  ['ammonia', 'warning', 'Warning Level'],
  ['ammonia', 'failed', 'Sensor Failed'],
  ['ammonia', 'stale', 'Offline'],
  ['ammonia', 'none', 'No data'],
] as const)('%s that is %s reads "%s"', (metric, status, text) => {
  expect(statusText(serverI18n('en'), metric, status)).toBe(text);
});
