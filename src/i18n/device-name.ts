import type { I18n } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { isolateName } from './isolate';

/** A device's name, or 'Device' and its id when it has none. */
export function deviceName(
  i18n: I18n,
  device: { device_id: string; device_name: string | null },
): string {
  const id = isolateName(i18n, device.device_id);
  return device.device_name || i18n._(msg`Device ${id}`);
}

/** Every layout on a wall has room for a name of this length. */
const MAX_NAME = 60;
const KEPT_ENDING = 18;
const GAP = ' … ';

/** Drops words from the middle, since long names often differ only in a number at their end. */
export function shortName(name: string): string {
  const letters = Array.from(name);
  if (letters.length <= MAX_NAME) return name;
  const start = letters.slice(0, MAX_NAME - KEPT_ENDING - GAP.length).join('');
  const end = letters.slice(-KEPT_ENDING).join('');
  return start.replace(/\s\S{0,12}$/, '') + GAP + end.replace(/^\S{0,8}\s/, '');
}
