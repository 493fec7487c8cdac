import { useEffect } from 'react';
import type { RotationEvent } from './rotation';

const PAUSE_KEYS = ['Enter', ' ', 'Select', 'MediaPlayPause', 'MediaPause', 'MediaPlay'];

function eventOf({ key, repeat }: KeyboardEvent, isMirrored: boolean): RotationEvent | null {
  // A key that is held down would make the screen flash.
  if (repeat) return null;
  if (key === 'ArrowRight') return isMirrored ? 'previous' : 'next';
  if (key === 'ArrowLeft') return isMirrored ? 'next' : 'previous';
  if (key === 'MediaTrackNext') return 'next';
  if (key === 'MediaTrackPrevious') return 'previous';
  return PAUSE_KEYS.includes(key) ? 'toggle_pause' : null;
}

/** A television's remote control reaches the page as a keyboard. */
export function useRemote(send: (event: RotationEvent) => void, isMirrored: boolean): void {
  useEffect(() => {
    function onKey(press: KeyboardEvent): void {
      const event = press.altKey ? null : eventOf(press, isMirrored);
      if (!event) return;
      press.preventDefault();
      send(event);
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [send, isMirrored]);
}
