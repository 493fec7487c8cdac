import { type RefObject, useLayoutEffect, useState } from 'react';
import type { Area } from './house-layout';

/** An element's size in its own em, kept current. Null until it has one. */
export function useArea(ref: RefObject<HTMLElement | null>): Area | null {
  const [area, setArea] = useState<Area | null>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      const { width, height } = element.getBoundingClientRect();
      const em = Number.parseFloat(getComputedStyle(element).fontSize);
      setArea(width > 0 && height > 0 ? { width: width / em, height: height / em } : null);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [ref]);
  return area;
}
