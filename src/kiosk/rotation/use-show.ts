import { useEffect, useReducer, useRef } from 'react';
import type { Alert } from '../../domain/api/alerts';
import type { DisplaySettings } from '../../domain/api/displays';
import type { Summary } from '../../domain/api/summary';
import { housesOf } from '../../domain/condition/shown-house';
import { isInTrouble } from '../../domain/condition/urgency';
import { pageCount } from '../../domain/text/pages';
import { MINUTE_MS, SECOND_MS } from '../../domain/time/durations';
import { directionOf, type Language } from '../../i18n/language';
import { unansweredAlarms } from '../../widgets/alert-list/unanswered';
import { FIRST_SLIDE, planSlides, type Slide } from './playlist';
import type { Room } from './room';
import {
  type Programme,
  placeOf,
  type Rotation,
  type RotationEvent,
  rotate,
  START,
} from './rotation';
import { useRemote } from './use-remote';

const HOLD_MS: number = MINUTE_MS;
const HOLD_PAGE_MS = 10 * SECOND_MS;
/** However long a slide is set to stay, an unanswered alarm is never away for longer. */
const MAX_TURN_IN_ALARM_MS = 30 * SECOND_MS;
const PAUSE_MS = 2 * MINUTE_MS;

/** The time until something else is shown. A new key is a new wait. */
interface Wait {
  key: string;
  ms: number;
}

interface RunningRotation {
  rotation: Rotation;
  /** Null while paused. */
  wait: Wait | null;
  send: (event: RotationEvent) => void;
}

function useTimer(wait: Wait | null, event: RotationEvent, send: RunningRotation['send']): void {
  const { key, ms } = wait ?? {};
  useEffect(() => {
    if (key === undefined) return;
    const timer = setTimeout(send, ms, event);
    return () => clearTimeout(timer);
  }, [key, ms, event, send]);
}

/** Runs the rotation by the clock alone, so that nothing a slide waits for can delay the next. */
function useRotation(programme: Programme, slideMs: number): RunningRotation {
  const [rotation, send] = useReducer(
    (before: Rotation, event: RotationEvent) => rotate(before, event, programme),
    START,
  );
  const { takeOver, isPaused } = rotation;
  const longestMs = programme.hasUrgentAlarm ? MAX_TURN_IN_ALARM_MS : slideMs;
  const turnMs = takeOver === 'holding' ? HOLD_PAGE_MS : Math.min(slideMs, longestMs);
  const turn = { key: `turn ${rotation.turn}`, ms: turnMs };
  const hold = takeOver === 'holding' ? { key: `hold ${rotation.holds}`, ms: HOLD_MS } : null;

  useTimer(isPaused ? null : turn, hold ? 'next_alarms' : 'time_up', send);
  useTimer(isPaused ? null : hold, 'take_over_ends', send);
  useTimer(isPaused ? { ...turn, ms: PAUSE_MS } : null, 'toggle_pause', send);

  const isSettled = takeOver !== null && !programme.hasUrgentAlarm;
  useEffect(() => {
    if (isSettled) send('take_over_ends');
  }, [isSettled]);

  return { rotation, wait: isPaused ? null : (hold ?? turn), send };
}

export const ALARMS_A_TAKE_OVER = 4;

interface ShowOptions {
  summary: Summary | undefined;
  isLive: boolean;
  settings: DisplaySettings;
  room: Room | null;
  languages: readonly [Language, ...Language[]];
}

/** What is on screen now. */
export interface Show {
  slide: Slide;
  language: Language;
  urgent: Alert[];
  turn: number;
  isPaused: boolean;
  wait: Wait | null;
}

const soundingOf = (alarm: Alert): string => `${alarm.id} ${alarm.sounded_at}`;

/** An alarm is new when the screen first hears it sound; at the start, if it has only just. */
function useNewAlarms(urgent: Alert[], liveAt: string | undefined, onNew: () => void): void {
  const heard = useRef<string[] | null>(null);
  useEffect(() => {
    if (!liveAt) return;
    const isNew = (alarm: Alert): boolean =>
      heard.current
        ? !heard.current.includes(soundingOf(alarm))
        : Date.parse(liveAt) - Date.parse(alarm.sounded_at) < HOLD_MS;
    if (urgent.some(isNew)) onNew();
    heard.current = urgent.map(soundingOf);
  });
}

function useNewTrouble(summary: Summary | undefined, onNew: () => void): void {
  const known = useRef<string[] | null>(null);
  useEffect(() => {
    if (!summary) return;
    const ids = housesOf(summary).flatMap((house) => (isInTrouble(house) ? house.house_id : []));
    if (ids.some((id) => known.current?.includes(id) === false)) onNew();
    known.current = ids;
  });
}

/** Each page is shown in every language before the next. */
function takeOverSlide(alarms: number, showing: number, languages: number): Slide {
  const pages = pageCount(alarms, ALARMS_A_TAKE_OVER);
  const page = Math.floor(showing / languages) % pages;
  return { key: `take-over/${page}`, kind: 'take-over', page, pages };
}

export function useShow({ summary, isLive, settings, room, languages }: ShowOptions): Show {
  // Without the server there is nothing to chart, and the last values say the most.
  const kinds = isLive ? settings.slides : (['houses'] as const);
  const slides = summary && room ? planSlides(kinds, summary, room) : [FIRST_SLIDE];
  const keys = slides.map(({ key }) => key);
  const urgent = unansweredAlarms(summary);
  const programme = { keys, hasUrgentAlarm: urgent.length > 0 };
  const { rotation, wait, send } = useRotation(programme, settings.seconds * SECOND_MS);

  const order = kinds.join();
  useEffect(() => send('restart'), [order, send]);
  useNewAlarms(urgent, isLive ? summary?.now : undefined, () => send('new_alarm'));
  useNewTrouble(isLive ? summary : undefined, () => send('new_trouble'));
  useRemote(
    send,
    languages.every((language) => directionOf(language) === 'rtl'),
  );

  const place = placeOf(rotation, keys);
  const isTakenOver = rotation.takeOver !== null && programme.hasUrgentAlarm;
  // Adding the round gives each slide the other language the next time that it comes.
  const languageTurn = isTakenOver ? rotation.showing : place + rotation.round;
  return {
    slide: isTakenOver
      ? takeOverSlide(urgent.length, rotation.showing, languages.length)
      : (slides[place] ?? FIRST_SLIDE),
    language: languages[languageTurn % languages.length] ?? languages[0],
    urgent,
    turn: rotation.turn,
    isPaused: rotation.isPaused,
    wait,
  };
}
