import type { I18n } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { LatestReading } from '../domain/api/summary';
import { isQuiet } from '../domain/flocks/modes';
import { quantityText } from './metric-text';
import { formatNumber } from './numbers';

/** "Day 12 · Target 25 °C". */
export function flockDayText(i18n: I18n, flock: { day: number; target: number }): string {
  const { day } = flock;
  const target = quantityText(i18n, 'temperature', formatNumber(flock.target));
  return i18n._(msg`Day ${day} · Target ${target}`);
}

/** 'Empty' or 'Alarms Paused', and nothing for a house that is watched. */
export function quietWord(i18n: I18n, device: Pick<LatestReading, 'mode'>): string {
  if (!isQuiet(device)) return '';
  return i18n._(device.mode === 'empty' ? msg`Empty` : msg`Alarms Paused`);
}
