import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { CellGap, CellStatus } from '../../domain/metrics/status';
import { instantsOf, offsetText, type WallClock } from '../../domain/time/wall-clock';
import type { Formats } from '../../i18n/formats';
import { isolateNumber } from '../../i18n/isolate';

export const STATUS_WORDS: Record<CellStatus, MessageDescriptor> = {
  optimal: msg`Optimal`,
  warning: msg`Warning`,
  critical: msg`Critical`,
};

export const GAP_WORDS: Record<CellGap, MessageDescriptor> = {
  failed: msg`Sensor Failed`,
  suspect: msg`Check Sensor`,
  absent: msg`No data`,
};

/** In an hour that the clocks repeat, the offset tells the two apart. */
export function timeText(i18n: I18n, formats: Formats, clock: WallClock, at: number): string {
  const { first, last } = instantsOf(clock, clock(at));
  const offset = first === last ? '' : ` ${offsetText(clock, at)}`;
  const date = formats.date(at);
  const time = isolateNumber(i18n, `${formats.timeWithSeconds(at)}${offset}`);
  return i18n._(msg`${date}, ${time}`);
}
