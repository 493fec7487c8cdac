/** Where the show stands. It holds no timer: use-show.ts sends it the events. */
export interface Rotation {
  /** Counts every change of what is on screen. */
  turn: number;
  /** The slide on screen, or the one before the take-over. Null is the first. */
  key: string | null;
  round: number;
  /** A new alarm holds the screen. After that it reminds, between any two slides. */
  takeOver: 'holding' | 'reminding' | null;
  /** Counts the take-over's showings, which turn its pages. */
  showing: number;
  /** Counts new alarms, each of which starts the hold afresh. */
  holds: number;
  isPaused: boolean;
  /** A house has got into trouble, and its slides are at the start of the round. */
  isRestartDue: boolean;
}

export type RotationEvent =
  | 'time_up'
  | 'next_alarms'
  | 'next'
  | 'previous'
  | 'toggle_pause'
  | 'new_alarm'
  | 'new_trouble'
  | 'take_over_ends'
  | 'restart';

export interface Programme {
  keys: readonly string[];
  hasUrgentAlarm: boolean;
}

export const START: Rotation = {
  turn: 0,
  key: null,
  round: 0,
  takeOver: null,
  showing: 0,
  holds: 0,
  isPaused: false,
  isRestartDue: false,
};

/** When its slide has gone from the programme, the round starts again. */
export function placeOf({ key }: Rotation, keys: readonly string[]): number {
  return Math.max(0, keys.indexOf(key ?? ''));
}

function step(rotation: Rotation, keys: readonly string[], by: number): Partial<Rotation> {
  const from = placeOf(rotation, keys);
  const place = rotation.isRestartDue && by > 0 && from > 0 ? keys.length : from + by;
  return {
    key: keys[(place + keys.length) % keys.length] ?? null,
    round: rotation.round + Number(place === keys.length),
    takeOver: null,
    isRestartDue: false,
  };
}

function changeFor(
  rotation: Rotation,
  event: Exclude<RotationEvent, 'new_trouble'>,
  { keys, hasUrgentAlarm }: Programme,
): Partial<Rotation> {
  const { takeOver } = rotation;
  switch (event) {
    case 'time_up':
      if (!hasUrgentAlarm || takeOver === 'reminding') return step(rotation, keys, 1);
      return { takeOver: 'reminding', showing: rotation.showing + 1 };
    case 'next_alarms':
      return { showing: rotation.showing + 1 };
    case 'next':
      return step(rotation, keys, takeOver === 'holding' ? 0 : 1);
    case 'previous':
      return step(rotation, keys, takeOver ? 0 : -1);
    case 'toggle_pause':
      return { isPaused: !rotation.isPaused };
    case 'new_alarm':
      return {
        takeOver: 'holding',
        showing: 0,
        holds: rotation.holds + 1,
        isPaused: false,
        key: null,
      };
    case 'take_over_ends':
      return { takeOver: null, key: null };
    case 'restart':
      return { key: null, isPaused: false };
  }
}

export function rotate(rotation: Rotation, event: RotationEvent, programme: Programme): Rotation {
  // The slide that is on keeps its time.
  if (event === 'new_trouble') return { ...rotation, isRestartDue: true };
  return { ...rotation, ...changeFor(rotation, event, programme), turn: rotation.turn + 1 };
}
