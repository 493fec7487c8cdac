import { useEffect } from 'react';

/**
 * Starts a newly opened screen as a page load would: at the top, with the keyboard on its content.
 * Back and Forward keep their place, and so does a screen that only changes its filters.
 */
export function useFreshStart(path: string): void {
  useEffect(() => {
    function restart(): void {
      if (location.pathname === path) return;
      scrollTo(0, 0);
      document.querySelector('main')?.focus({ preventScroll: true });
    }
    // wouter sends this event, since the browser tells nobody of a pushed address.
    addEventListener('pushState', restart);
    return () => removeEventListener('pushState', restart);
  }, [path]);
}
