import { MINUTE_MS, SECOND_MS } from '../../domain/time/durations';

const POINTER_SHOWS_MS = 3 * SECOND_MS;

/** A browser lets the lock go when the page is hidden, and may refuse it for a while. */
function keepAwake(): void {
  let lock: WakeLockSentinel | undefined;
  let isAsking = false;
  async function ask(): Promise<void> {
    if (lock || isAsking || document.hidden) return;
    isAsking = true;
    lock = await navigator.wakeLock?.request('screen').catch(() => undefined);
    isAsking = false;
    lock?.addEventListener('release', () => {
      lock = undefined;
    });
  }
  void ask();
  document.addEventListener('visibilitychange', ask);
  setInterval(ask, MINUTE_MS);
}

/** Until it is granted once. After that, whoever leaves full screen means to. */
function fillScreenOnFirstKey(): void {
  let wasGranted = false;
  async function ask(): Promise<void> {
    if (wasGranted || !document.fullscreenEnabled || !navigator.userActivation.isActive) return;
    wasGranted = await document.documentElement.requestFullscreen().then(
      () => true,
      () => false,
    );
  }
  addEventListener('keydown', ask);
  addEventListener('click', ask);
}

function hideRestingPointer(): void {
  const { classList } = document.documentElement;
  let timer: ReturnType<typeof setTimeout> | undefined;
  addEventListener('pointermove', () => {
    classList.add('pointer-moving');
    clearTimeout(timer);
    timer = setTimeout(() => classList.remove('pointer-moving'), POINTER_SHOWS_MS);
  });
}

/** Keeps the screen awake, filled and free of the pointer, as far as the browser allows. */
export function keepScreenAwake(): void {
  keepAwake();
  fillScreenOnFirstKey();
  hideRestingPointer();
}
