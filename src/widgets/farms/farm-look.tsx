import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg, plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import {
  Check,
  CircleQuestionMark,
  CloudOff,
  Hourglass,
  type LucideIcon,
  Minus,
  OctagonAlert,
  TriangleAlert,
} from 'lucide-react';
import type { OverviewFarm } from '../../domain/api/overview';
import type { Summary } from '../../domain/api/summary';
import { needsALook, type Standing } from '../../domain/codes/standings';
import { findHouse, type ShownHouse } from '../../domain/condition/shown-house';
import { alarmTitle } from '../../i18n/alarm-text';
import { useFarmStore } from '../../ui/farm-context';
import type { TileState } from '../tiles/tile';

interface Look extends Omit<TileState, 'icon'> {
  icon: LucideIcon;
  word: MessageDescriptor;
}

const LOOKS: Record<Standing | 'stale', Look> = {
  critical: { tone: 'high', look: 'filled', icon: OctagonAlert, word: msg`Critical` },
  unknown: { tone: 'warn', look: 'hatched', icon: CircleQuestionMark, word: msg`Not fully known` },
  warning: { tone: 'warn', look: 'edged', icon: TriangleAlert, word: msg`Warning` },
  normal: { tone: 'ok', look: 'calm', icon: Check, word: msg`Normal` },
  waiting: { tone: 'unknown', look: 'calm', icon: Hourglass, word: msg`No readings yet` },
  empty: { tone: 'unknown', look: 'calm', icon: Minus, word: msg`No house in use` },
  stale: { tone: 'unknown', look: 'hatched', icon: CloudOff, word: msg`Out of Date` },
};

/** Gives the look of a farm or a house. Without the server, nothing is calm. */
export function useLook(): (of: { status: Standing }) => TileState & { word: string } {
  const { i18n } = useLingui();
  const isLive = useFarmStore().link.value === 'live';
  return ({ status }) => {
    const { icon: Icon, word, ...look } = LOOKS[isLive ? status : 'stale'];
    return { ...look, icon: <Icon />, word: i18n._(word) };
  };
}

export interface TroubledHouse {
  id: string;
  name: string;
  status: Standing;
  /** Only a farm's worst few have it. */
  shown?: ShownHouse;
}

/** Worst first. */
export function troubledHouses(farm: OverviewFarm, summary: Summary): TroubledHouse[] {
  return farm.houses
    .filter(needsALook)
    .map((house) => ({ ...house, shown: findHouse(summary, house.id) }));
}

/** What is said of a farm that has no house in trouble. It may still have an alarm. */
export function farmNote(i18n: I18n, { houses, alarms: [alarm] }: OverviewFarm): string {
  if (alarm) return alarmTitle(i18n, alarm);
  const total = houses.length;
  const count = houses.filter(({ status }) => status === 'normal').length;
  if (count === 0) return '';
  return count < total
    ? i18n._(msg`${count} of ${total} houses in use`)
    : i18n._(msg({ message: plural(count, { one: '# house', other: '# houses' }) }));
}
