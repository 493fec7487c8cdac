import { type ReactElement, type ReactNode, useLayoutEffect, useRef } from 'react';
import { classNames } from '../../ui/class-names';
import './fit.css';

const MIN_EM = 0.4;
const HALVINGS = 5;

interface FitProps {
  /** The largest font size, in em. */
  max: number;
  className?: string;
  children: ReactNode;
}

/** A font size in em, but never one too small to read. */
export function readableSize(em: number): string {
  return `max(var(--_least-text), ${em}em)`;
}

function fitInto(box: HTMLElement, content: HTMLElement, max: number): void {
  const fitsAt = (em: number): boolean => {
    content.style.fontSize = readableSize(em);
    return content.offsetHeight <= box.clientHeight && content.scrollWidth <= box.clientWidth;
  };
  if (fitsAt(max)) return;
  let [fitting, tooLarge] = [MIN_EM, max];
  for (let step = 0; step < HALVINGS; step += 1) {
    const middle = (fitting + tooLarge) / 2;
    if (fitsAt(middle)) fitting = middle;
    else tooLarge = middle;
  }
  content.style.fontSize = readableSize(fitting);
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
    const observer = new ResizeObserver(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(fit);
    });
    observer.observe(box);
    observer.observe(content);
    return () => {
      cancelAnimationFrame(frame);
      observer.disconnect();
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
