import { expect, onTestFinished, test } from 'vitest';
import { errorText } from '../../../src/app/base/error-text';
import { ERROR_STATUSES } from '../../../src/domain/codes/errors';
import { loadAppMessages } from '../../../src/i18n/app-messages';
import { createI18n } from '../../../src/i18n/create-i18n';
import { startTestServer } from '../../support/test-server';

const english = createI18n('en', await loadAppMessages('en'));
const arabic = createI18n('ar', await loadAppMessages('ar'));

test("every code is told in Arabic rather than in the server's English", () => {
  const codes = [...Object.keys(ERROR_STATUSES), 'network', 'no_token'];
  const told = (code: string) => errorText(arabic, { code, message: 'english' });
  expect(codes.filter((code) => /[a-z]/.test(told(code)))).toEqual([]);
});

test('a pending account is told to contact the administrator', () => {
  expect(errorText(english, { code: 'pending_approval' })).toBe(
    'Your account is pending approval. Please contact the administrator.',
  );
});

test("an unknown code gives the server's message, then the fallback, then a general one", () => {
  expect(errorText(english, { code: 'constructor', message: 'Disk full' }, 'No')).toBe('Disk full');
  expect(errorText(english, { message: '' }, 'Login failed')).toBe('Login failed');
  expect(errorText(english, {})).toBe('Operation failed');
});

test("the cause of the server's refusal of an input is named, in both languages", async () => {
  const server = await startTestServer();
  onTestFinished(() => server.close());
  const farm = await server.addFarm();
  await farm.addDevice({ device_id: 'h1' });
  const day = (days: number) => server.clock.iso(days * 86_400_000).slice(0, 10);
  const flock = (days: object) =>
    ['POST', '/flocks', { devices: ['h1'], preset: 'ross', ...days }] as const;
  const slips = [
    [['PUT', '/farm', { name: '  ' }], /only spaces/],
    [['PUT', '/farm', { name: 'a\0' }], /cannot be stored/],
    [['PUT', '/farm', { name: 'a'.repeat(201) }], /too long/],
    [['PUT', '/auth/profile', { email: 'a@b@c' }], /e-mail address/],
    [flock({ placed_on: day(-2), ended_on: day(-5) }), /first day is after the last/],
    [flock({ placed_on: day(-2), ended_on: day(5) }), /later than today/],
    [flock({ placed_on: day(4000) }), /Check the year/],
    [flock({ placed_on: day(-4000) }), /Check the year/],
  ] as const;
  for (const [[method, path, body], cause] of slips) {
    const refusal = (await farm.call(method, path, { body })).body;
    expect(errorText(english, refusal)).toMatch(cause);
    expect(errorText(arabic, refusal)).not.toMatch(/[a-z]/);
  }
  const { body } = await farm.call('PUT', '/farm', { body: { timezone: 'Mars' } });
  expect(errorText(english, body)).toContain('must be a time zone');
});
