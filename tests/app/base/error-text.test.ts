import { expect, test } from 'vitest';
import { errorText } from '../../../src/app/base/error-text';
import { ERROR_STATUSES } from '../../../src/domain/codes/errors';
import { loadAppMessages } from '../../../src/i18n/app-messages';
import { createI18n } from '../../../src/i18n/create-i18n';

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
