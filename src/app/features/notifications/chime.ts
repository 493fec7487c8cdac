const TONES_HZ = { alarm: [988, 740, 988, 740, 988, 740], notice: [660, 880] };
const TONE_SECONDS = 0.2;
const VOLUME = 0.4;
/** `resume` waits for ever where sound is blocked. */
const START_MS = 1000;

export interface Chime {
  /** Whether this tab may make a sound. Browsers want a press on the page first. */
  wake(): Promise<boolean>;
  play(kind: keyof typeof TONES_HZ): void;
}

export function createChime(): Chime {
  let context: AudioContext | undefined;

  async function wake(): Promise<boolean> {
    const isInstalled = matchMedia('(display-mode: standalone)').matches;
    const isUntouched = navigator.userActivation?.hasBeenActive === false;
    if (typeof AudioContext === 'undefined' || (isUntouched && !isInstalled)) return false;
    context ??= new AudioContext();
    const tooLate = new Promise((resolve) => setTimeout(resolve, START_MS));
    await Promise.race([context.resume().catch(() => null), tooLate]);
    return context.state === 'running';
  }

  function play(kind: keyof typeof TONES_HZ): void {
    if (!context) return;
    const { currentTime, destination } = context;
    const tone = new OscillatorNode(context, { type: kind === 'alarm' ? 'square' : 'sine' });
    const volume = new GainNode(context);
    TONES_HZ[kind].forEach((hz, index) => {
      const start = currentTime + index * TONE_SECONDS;
      tone.frequency.setValueAtTime(hz, start);
      volume.gain.setValueAtTime(VOLUME, start).linearRampToValueAtTime(0, start + TONE_SECONDS);
    });
    tone.connect(volume).connect(destination);
    tone.onended = () => volume.disconnect();
    tone.start(currentTime);
    tone.stop(currentTime + TONES_HZ[kind].length * TONE_SECONDS);
  }

  // Safari starts sound only within the press itself.
  if (navigator.vendor.startsWith('Apple')) addEventListener('click', wake, { once: true });
  return { wake, play };
}
