import { useEffect, useState } from 'react';
import { SECOND_MS } from '../../domain/time';

export const SUCCESS_SECONDS = 3;
/** The result of a bulk upload has figures to read. */
export const BULK_SUCCESS_SECONDS = 5;

export interface Banner {
  text: string | null;
  /** Shows a success, which clears by itself. */
  show(text: string, seconds?: number): void;
  clear(): void;
}

export function useBanner(): Banner {
  const [shown, setShown] = useState<{ text: string; seconds: number } | null>(null);

  useEffect(() => {
    if (!shown) return;
    const timer = setTimeout(() => setShown(null), shown.seconds * SECOND_MS);
    return () => clearTimeout(timer);
  }, [shown]);

  return {
    text: shown?.text ?? null,
    show: (text, seconds = SUCCESS_SECONDS) => setShown({ text, seconds }),
    clear: () => setShown(null),
  };
}
