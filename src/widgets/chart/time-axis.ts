import type { I18n } from '@lingui/core';
import {
  defaultHorzScaleBehavior,
  type IHorzScaleBehavior,
  type TickMarkWeightValue,
  type Time,
} from 'lightweight-charts';
import { createWallClock, usableZone } from '../../domain/time/wall-clock';
import { languageOf } from '../../i18n/create-i18n';
import { createFormats } from '../../i18n/formats';
import { isolateName } from '../../i18n/isolate';
import { LOCALES } from '../../i18n/language';
import { DAY_WEIGHT, tickWeight } from './tick-weight';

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
