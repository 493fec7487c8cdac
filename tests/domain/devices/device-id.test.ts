import { describe, expect, it } from 'vitest';
import { isUsableDeviceId } from '../../../src/domain/devices/devices';

describe("a device's own id", () => {
  it.each(['house-1', '007', 'عنبر ٣', 'a?b#c%d', '🐔', 'x'.repeat(100)])('may be %j', (id) => {
    expect(isUsableDeviceId(id)).toBe(true);
  });

  it.each([
    ['empty', ''],
    ['too long', 'x'.repeat(101)],
    ['a path', 'a/b'],
    ['two lines', 'a\nb'],
    ['half a character', '\ud83d'],
    ['a UUID', '123E4567-e89b-12d3-a456-426614174000'],
    ['a word of a route', 'self'],
    ['dots that a URL drops', '..'],
  ])('may not be %s', (_what, id) => {
    expect(isUsableDeviceId(id)).toBe(false);
  });
});
