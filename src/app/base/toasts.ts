import { type ReadonlySignal, signal } from '@preact/signals-react';
import { SECOND_MS } from '../../domain/time/durations';

export type ToastType = 'critical' | 'warning' | 'info' | 'success' | 'default';

export type ToastSeconds = 3 | 4 | 5 | 6 | 8 | 10;

export const TOAST_FADE_MS = 300;

interface Toast {
  id: number;
  message: string;
  type: ToastType;
  durationMs: number;
  isClosing: boolean;
  /** The id of what it tells of. */
  subject?: string;
}

export interface Toasts {
  shown: ReadonlySignal<readonly Toast[]>;
  /** Lasts 4 seconds unless told otherwise, and a critical one 8. */
  add(message: string, type?: ToastType, seconds?: ToastSeconds, subject?: string): void;
  close(id: number): void;
  /** Closes the toasts of a subject that is no longer news. */
  withdraw(subject: string): void;
}

export function createToasts(): Toasts {
  const shown = signal<readonly Toast[]>([]);
  let lastId = 0;

  function close(id: number): void {
    shown.value = shown.peek().map((one) => (one.id === id ? { ...one, isClosing: true } : one));
    setTimeout(() => {
      shown.value = shown.peek().filter((one) => one.id !== id);
    }, TOAST_FADE_MS);
  }

  function add(
    message: string,
    type: ToastType = 'default',
    seconds?: ToastSeconds,
    subject?: string,
  ): void {
    lastId += 1;
    const id = lastId;
    const durationMs = (seconds ?? (type === 'critical' ? 8 : 4)) * SECOND_MS;
    shown.value = [...shown.peek(), { id, message, type, durationMs, isClosing: false, subject }];
    setTimeout(() => close(id), durationMs);
  }

  function withdraw(subject: string): void {
    for (const toast of shown.peek()) {
      if (toast.subject === subject && !toast.isClosing) close(toast.id);
    }
  }

  return { shown, add, close, withdraw };
}
