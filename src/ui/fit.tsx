import { type ReactElement, type ReactNode, useLayoutEffect, useRef } from 'react';
import { classNames } from './class-names';
import './fit.css';

/** Sizes are tried on one ladder. `--_zoom` is a power of its step, so more zoom never gives less. */
const STEP = 1.05;
const RUNGS = 32;

interface FitProps {
  /** The largest font size, in em. */
  max: number;
  className?: string;
  children: ReactNode;
}

function sizeAt(max: number, rung: number): string {
  return `max(var(--_least-text, 11px), ${max / STEP ** rung}em * var(--_zoom, 1))`;
}

function fitInto(box: HTMLElement, content: HTMLElement, max: number): void {
  const fitsAt = (rung: number): boolean => {
    content.style.fontSize = sizeAt(max, rung);
    return content.offsetHeight <= box.clientHeight && content.scrollWidth <= box.clientWidth;
  };
  if (fitsAt(0)) return;
  let [tooLarge, fitting] = [0, RUNGS];
  while (fitting - tooLarge > 1) {
    const middle = (fitting + tooLarge) / 2;
    if (fitsAt(middle)) fitting = middle;
    else tooLarge = middle;
  }
  content.style.fontSize = sizeAt(max, fitting);
}

/** Takes the room that its flex parent gives it, and sets its content as large as fits in there. */
export function Fit({ max, className, children }: FitProps): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const content = ref.current;
    const box = content?.parentElement;
    if (!content || !box) return;
    const fit = (): void => fitInto(box, content, max);
    fit();
    let frame = 0;
    // In the next frame, because an observer must not resize what it observes.
    const fitSoon = (): void => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(fit);
    };
    const sizes = new ResizeObserver(fitSoon);
    sizes.observe(box);
    sizes.observe(content);
    // A number that gains a digit changes neither size.
    const words = new MutationObserver(fitSoon);
    words.observe(content, { characterData: true, childList: true, subtree: true });
    return () => {
      cancelAnimationFrame(frame);
      sizes.disconnect();
      words.disconnect();
    };
  }, [max]);

  return (
    <div className={classNames('fit', className)}>
      <div className="fit-content" ref={ref}>
        {children}
      </div>
    </div>
  );
}
