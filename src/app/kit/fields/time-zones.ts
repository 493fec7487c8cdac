import { useMemo } from 'react';
import { useLanguage } from '../../../ui/farm-context';
import type { SelectOption } from '../../../ui/select';

/** The country's name where it has one zone, and otherwise the zone's own. */
function arabicName(timeZone: string): string | undefined {
  for (const timeZoneName of ['shortGeneric', 'longGeneric'] as const) {
    const parts = new Intl.DateTimeFormat('ar', { timeZone, timeZoneName }).formatToParts();
    // Nearly all begin with the word for "time", which would spoil their order.
    const name = parts.find(({ type }) => type === 'timeZoneName')?.value.replace(/^توقيت /, '');
    if (name && !/[a-z]/i.test(name)) return name;
  }
  return undefined;
}

function optionOf(zone: string, isArabic: boolean): SelectOption<string> {
  if (!isArabic) return { value: zone, label: zone.replaceAll('_', ' ') };
  const name = arabicName(zone);
  return { value: zone, label: name ? `${name} (${zone})` : zone };
}

/** Every zone that the browser knows, with `current` among them whatever its spelling. */
export function useTimeZoneOptions(current: string): SelectOption<string>[] {
  const language = useLanguage();
  const known = useMemo(() => {
    const zones = new Set([...Intl.supportedValuesOf('timeZone'), 'UTC']);
    const { compare } = new Intl.Collator(language);
    return [...zones]
      .map((zone) => optionOf(zone, language === 'ar'))
      .sort((a, b) => compare(a.label, b.label));
  }, [language]);
  const isKnown = known.some(({ value }) => value === current);
  return isKnown ? known : [optionOf(current, false), ...known];
}
