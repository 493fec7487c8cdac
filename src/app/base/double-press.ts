/** The usual longest pause between the two presses of a double one. */
export const DOUBLE_PRESS_MS = 500;
const FINGER_PX = 24;

const CONTROLS = 'button, a[href], [role="button"]';

interface Press {
  event: MouseEvent;
  control: Element;
  label: string | null;
}

/** A mouse's presses are counted by the system. A finger's are not, on every phone. */
function isSecond(first: MouseEvent, event: MouseEvent, byMouse: boolean): boolean {
  if (byMouse) return event.detail > 1;
  const movedPx = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
  return event.timeStamp - first.timeStamp < DOUBLE_PRESS_MS && movedPx < FINGER_PX;
}

/**
 * Drops the second half of a double press when it lands on something else than the first did: the
 * next row, a dialog's button, or the same button now that it says "Yes". Gives its own undoing.
 */
export function guardDoublePress(): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let last: Press | undefined;
  let byMouse = true;

  function onClick(event: MouseEvent): void {
    const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    // The keyboard's clicks have no count, and no place.
    if (event.detail === 0 || !control) return;
    const label = control.textContent;
    const isOther = last && (last.control !== control || last.label !== label);
    if (last && isOther && isSecond(last.event, event, byMouse)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    last = { event, control, label };
  }

  function onPointerDown({ pointerType }: PointerEvent): void {
    byMouse = pointerType === 'mouse';
  }

  addEventListener('pointerdown', onPointerDown, options);
  addEventListener('click', onClick, options);
  return () => listening.abort();
}
