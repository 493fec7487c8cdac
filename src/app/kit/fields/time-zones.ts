import type { SelectOption } from '../../../ui/select';

/** Every zone that the browser knows, with `current` among them whatever its spelling. */
export function timeZoneOptions(current: string): SelectOption<string>[] {
  const zones = new Set([...Intl.supportedValuesOf('timeZone'), 'UTC', current]);
  return [...zones].sort().map((zone) => ({ value: zone, label: zone.replaceAll('_', ' ') }));
}
