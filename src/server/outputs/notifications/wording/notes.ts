/** What is said when there is no alarm to tell of. */

import type { I18n } from '@lingui/core';
import { msg, plural } from '@lingui/core/macro';
import { litresSince } from '../../../../domain/alarms/water-alarms';
import type { NoteTopic } from '../../../../domain/codes/notifications';
import { HOUR_MS } from '../../../../domain/time/durations';
import type { TimeRange } from '../../../../domain/time/timestamps';
import { isolateName } from '../../../../i18n/isolate';
import { quantityText } from '../../../../i18n/metric-text';
import { formatValue } from '../../../../i18n/numbers';
import { serverI18n } from '../../../../i18n/server-i18n';
import type { Context } from '../../../platform/context';
import { listWatches, type Watch } from '../../../things/houses/watches';
import { loadHouseSeries } from '../../../watching/history/house-series';
import { type Occasion, oneLine, type Words } from './message';

const NIGHT_MS = 12 * HOUR_MS;

export interface Note extends Words {
  event: NoteTopic;
}

function litresOf(points: readonly { min: number; max: number }[]): number {
  return points.reduce((sum, each, place) => sum + (litresSince(points[place - 1], each) ?? 0), 0);
}

async function describeNight(context: Context, i18n: I18n, { house }: Watch, night: TimeRange) {
  const series = (metric: 'temperature' | 'water') =>
    loadHouseSeries(context, house.number, night, { metric, interval: 'hour' });
  const { house: air } = await series('temperature');
  const meters = (await series('water')).sensors.filter(({ use }) => use === 'alarm');
  const alarms = await context.db
    .selectFrom('alarms')
    .select('resolved_at')
    .where('farm_id', '=', house.farm_id)
    .where('house', '=', house.number)
    .where((eb) => eb('resolved_at', 'is', null).or('resolved_at', '>=', night.from))
    .execute();

  const say = (metric: 'temperature' | 'water', value: number): string =>
    quantityText(i18n, metric, formatValue(metric, value));
  function airText(): string {
    if (air.length === 0) return i18n._(msg`No temperature was received.`);
    const lowest = say('temperature', Math.min(...air.map(({ min }) => min)));
    const highest = say('temperature', Math.max(...air.map(({ max }) => max)));
    return i18n._(msg`Lowest ${lowest}, highest ${highest}.`);
  }
  const water = say(
    'water',
    meters.reduce((sum, { points }) => sum + litresOf(points), 0),
  );
  const count = alarms.length;
  const open = alarms.filter(({ resolved_at }) => resolved_at === null).length;
  const sentences = [
    `${isolateName(i18n, oneLine(house.name))}:`,
    airText(),
    meters.length > 0 && i18n._(msg`Water: ${water}.`),
    count === 0
      ? i18n._(msg`No alarms.`)
      : i18n._(msg({ message: plural(count, { one: '# alarm.', other: '# alarms.' }) })),
    open > 0 && i18n._(msg`Still open: ${open}.`),
  ];
  return { count, line: sentences.filter(Boolean).join(' ') };
}

/** The houses that had alarms come first, since a long message is cut. */
async function morningBody(context: Context, i18n: I18n, { farm, at }: Occasion): Promise<string> {
  const watches = await listWatches(context.db, { farmId: farm.id, houses: null });
  const nights = [];
  for (const watch of watches.filter(({ devices }) => devices.length > 0)) {
    nights.push(await describeNight(context, i18n, watch, { from: at - NIGHT_MS, to: at }));
  }
  return nights
    .sort((a, b) => b.count - a.count)
    .map(({ line }) => line)
    .join('\n');
}

/** In the listener's language, under the farm's name. */
export function plainNote(
  event: NoteTopic,
  {
    listener: { settings },
    farm,
    at,
  }: Pick<Occasion, 'farm' | 'at'> & { listener: Pick<Words, 'settings'> },
  { title, body }: Pick<Words, 'title' | 'body'>,
): Note {
  const i18n = serverI18n(settings.language);
  return {
    event,
    at,
    farm,
    settings,
    i18n,
    title: oneLine(`${isolateName(i18n, farm.name)}: ${title}`),
    body,
    path: '/',
    // A test must sound as an alarm would, or it proves nothing about a phone on silent.
    urgency: event === 'test' ? 'critical' : 'calm',
    isAnswerable: false,
  };
}

export async function composeNote(
  context: Context,
  topic: NoteTopic,
  occasion: Occasion,
): Promise<Note> {
  const i18n = serverI18n(occasion.listener.settings.language);
  const note = (title: string, body: string): Note => plainNote(topic, occasion, { title, body });
  switch (topic) {
    case 'test':
      return note(i18n._(msg`Test message`), i18n._(msg`Alarms reach you here.`));
    case 'morning':
      return note(i18n._(msg`The last 12 hours`), await morningBody(context, i18n, occasion));
    case 'cap_near':
      return note(
        i18n._(msg`Today's texts and calls are nearly used up`),
        i18n._(msg`The rest are kept for new alarms. The administrator can raise the daily cap.`),
      );
    case 'cap_reached':
      return note(
        i18n._(msg`Today's texts and calls are used up`),
        i18n._(msg`No more will go until midnight, unless the administrator raises the daily cap.`),
      );
  }
}
