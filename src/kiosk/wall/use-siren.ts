import { useEffect, useState } from 'react';
import { SECOND_MS } from '../../domain/time/durations';

const REPEAT_MS = 3 * SECOND_MS;
const TONES_HZ = [880, 660, 880, 660];
const TONE_SECONDS = 0.3;
const VOLUME = 0.3;
/** A context starts suspended even where sound is allowed. */
const START_MS = SECOND_MS;
const GESTURES = ['keydown', 'click'];

function sound(context: AudioContext): void {
  // A suspended context would save the tones up, and play them all at the first key.
  if (context.state !== 'running') return;
  const tone = new OscillatorNode(context, { type: 'square' });
  const volume = new GainNode(context, { gain: VOLUME });
  const start = context.currentTime;
  TONES_HZ.forEach((hz, index) => {
    tone.frequency.setValueAtTime(hz, start + index * TONE_SECONDS);
  });
  tone.connect(volume).connect(context.destination);
  tone.onended = () => volume.disconnect();
  tone.start(start);
  tone.stop(start + TONES_HZ.length * TONE_SECONDS);
}

/** Sounds while asked to. Gives whether the browser blocks it, as most do until a key is pressed. */
export function useSiren(isFitted: boolean, isSounding: boolean): boolean {
  const [context, setContext] = useState<AudioContext | null>(null);
  const [isBlocked, setBlocked] = useState(false);

  useEffect(() => {
    if (!isFitted) return;
    if (typeof AudioContext === 'undefined') return setBlocked(true);
    const made = new AudioContext();
    const judge = (): void => setBlocked(made.state !== 'running');
    const resume = (): void => void made.resume().catch(judge);
    const timer = setTimeout(judge, START_MS);
    made.onstatechange = judge;
    for (const gesture of GESTURES) addEventListener(gesture, resume);
    setContext(made);
    return () => {
      clearTimeout(timer);
      made.onstatechange = null;
      for (const gesture of GESTURES) removeEventListener(gesture, resume);
      void made.close();
      setContext(null);
    };
  }, [isFitted]);

  useEffect(() => {
    if (!context || !isSounding) return;
    sound(context);
    const timer = setInterval(sound, REPEAT_MS, context);
    return () => clearInterval(timer);
  }, [context, isSounding]);

  return isFitted && isBlocked;
}
