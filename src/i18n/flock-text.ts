import type { I18n } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { LatestReading } from '../domain/api/summary';
import { isQuiet } from '../domain/flocks/modes';
import { quantityText } from './metric-text';
import { formatNumber } from './numbers';

interface FlockDay {
  day: number;
  target: number;
}

function written(i18n: I18n, { day, target }: FlockDay): { day: number; target: string } {
  return { day, target: quantityText(i18n, 'temperature', formatNumber(target)) };
}

/** "Day 12 · Target 25 °C". */
export function flockDayText(i18n: I18n, flock: FlockDay): string {
  const { day, target } = written(i18n, flock);
  return i18n._(msg`Day ${day} · Target ${target}`);
}

/** "Day 12", for a tile, where a second temperature would compete with the first. */
export function shortFlockDayText(i18n: I18n, flock: FlockDay): string {
  const { day } = written(i18n, flock);
  return i18n._(msg`Day ${day}`);
}

/** 'Empty' or 'Alarms Paused', and nothing for a house that is watched. */
export function quietWord(i18n: I18n, device: Pick<LatestReading, 'mode'>): string {
  if (!isQuiet(device)) return '';
  return i18n._(device.mode === 'empty' ? msg`Empty` : msg`Alarms Paused`);
}
