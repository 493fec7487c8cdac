import { expect, it } from 'vitest';
import { deviceIdIn, deviceSettingsPath } from '../../../src/app/base/paths';

it.each(['house 1', '100%', '#', '%23', '%2e%2e', 'a?b=c', 'a\\b', 'عنبر ١', 'settings'])(
  'the device id %s comes back from its address',
  (id) => {
    const { pathname } = new URL(deviceSettingsPath(id), 'http://localhost');
    expect(deviceIdIn(pathname)).toBe(id);
  },
);

it('an address with a bare percent sign names the id as typed', () => {
  expect(deviceIdIn('/devices/100%')).toBe('100%');
});
