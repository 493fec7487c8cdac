import type { I18n } from '@lingui/core';
import {
  defaultHorzScaleBehavior,
  type IHorzScaleBehavior,
  type TickMarkWeightValue,
  type Time,
} from 'lightweight-charts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../domain/time/durations';
import { createWallClock, usableZone } from '../../domain/time/wall-clock';
import { languageOf } from '../../i18n/create-i18n';
import { createFormats } from '../../i18n/formats';
import { isolateName } from '../../i18n/isolate';
import { LOCALES } from '../../i18n/language';

/** Each divides the next, so that the ticks of any level and those above it are evenly spaced. */
const TICK_STEPS_MS = [
  ...[1, 5, 15, 30].map((minutes) => minutes * MINUTE_MS),
  ...[1, 3, 6, 12].map((hours) => hours * HOUR_MS),
  ...Array.from({ length: 16 }, (_, doublings) => 2 ** doublings * DAY_MS),
];

/** A tick of this weight or more starts a day. */
export const DAY_WEIGHT: number = TICK_STEPS_MS.indexOf(DAY_MS) + 1;

/** How round a boundary of the farm's clock lies between two of its readings; 0 for none. */
export function tickWeight(previousWall: number, wall: number): number {
  const uncrossed = TICK_STEPS_MS.findIndex(
    (step) => Math.floor(wall / step) <= Math.floor(previousWall / step),
  );
  return uncrossed === -1 ? TICK_STEPS_MS.length : uncrossed;
}

/** From ticks 128 days apart, the year says more than the day. */
const YEAR_WEIGHT = DAY_WEIGHT + 7;

/** The library's `time` is seconds. */
const instantOf = (time: unknown): number => Number(time) * 1000;

/**
 * The library knows only UTC. Its times stay true instants, so that none repeats when summer time
 * ends; only the choice and the wording of ticks follow the farm's clock.
 */
export function createTimeAxis(i18n: I18n, timeZone: string): IHorzScaleBehavior<Time> {
  const language = languageOf(i18n);
  const formats = createFormats(language, timeZone);
  const wallClock = createWallClock(timeZone);
  const dateFormat = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat(LOCALES[language], { ...options, timeZone: usableZone(timeZone) });
  const day = dateFormat({ day: 'numeric', month: 'short' });
  const month = dateFormat({ month: 'short', year: 'numeric' });
  const axis = new (defaultHorzScaleBehavior())();
  let dateLabel = day;

  axis.fillWeightsForPoints = (points, firstChanged) => {
    const walls = points.map((point) => wallClock(instantOf(point.originalTime)));
    const weights = walls.map((wall, index) => tickWeight(walls[index - 1] ?? wall - 1, wall));
    points.slice(firstChanged).forEach((point, index) => {
      point.timeWeight = weights[firstChanged + index] as TickMarkWeightValue;
    });
    dateLabel = weights.filter((weight) => weight >= YEAR_WEIGHT).length > 2 ? month : day;
  };
  axis.formatTickmark = ({ originalTime, weight }) => {
    const at = instantOf(originalTime);
    return weight < DAY_WEIGHT ? formats.time(at) : isolateName(i18n, dateLabel.format(at));
  };
  return axis;
}
