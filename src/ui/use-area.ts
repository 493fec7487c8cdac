import { type RefCallback, useCallback, useState } from 'react';

type Size = Record<'width' | 'height', number>;

/** An element's size in its own em, kept current, and the ref that finds it. Null until known. */
export function useArea(): [Size | null, RefCallback<HTMLElement>] {
  const [area, setArea] = useState<Size | null>(null);
  const ref = useCallback((element: HTMLElement | null) => {
    if (!element) return;
    const measure = (): void => {
      const { width, height } = element.getBoundingClientRect();
      const em = Number.parseFloat(getComputedStyle(element).fontSize);
      setArea(width > 0 && height > 0 ? { width: width / em, height: height / em } : null);
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [area, ref];
}
