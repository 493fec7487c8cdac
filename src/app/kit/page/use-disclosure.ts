import { type RefObject, useEffect, useRef, useState } from 'react';
import { useLocation } from 'wouter';

interface Disclosure<T> {
  /** For the element that holds the opening button, first, and then the panel. */
  ref: RefObject<T | null>;
  isOpen: boolean;
  toggle(): void;
  close(): void;
}

/** A panel that closes on Escape, on a press or focus outside it, and on a change of route. */
export function useDisclosure<T extends HTMLElement>(): Disclosure<T> {
  const ref = useRef<T>(null);
  const [path] = useLocation();
  const [openedOn, setOpenedOn] = useState<string | null>(null);
  const isOpen = openedOn !== null;
  if (isOpen && openedOn !== path) setOpenedOn(null);

  useEffect(() => {
    if (!isOpen) return;
    const listening = new AbortController();
    const closeIfOutside = (event: Event): void => {
      if (ref.current && !event.composedPath().includes(ref.current)) setOpenedOn(null);
    };
    const closeOnEscape = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape') return;
      setOpenedOn(null);
      ref.current?.querySelector('button')?.focus();
    };
    document.addEventListener('pointerdown', closeIfOutside, { signal: listening.signal });
    document.addEventListener('focusin', closeIfOutside, { signal: listening.signal });
    document.addEventListener('keydown', closeOnEscape, { signal: listening.signal });
    return () => listening.abort();
  }, [isOpen]);

  return {
    ref,
    isOpen,
    toggle: () => setOpenedOn(isOpen ? null : path),
    close: () => setOpenedOn(null),
  };
}
