import { useRef, useState } from 'react';
import { type ApiError, toApiError } from '../../../store/http/api-error';
import { useFarmStore } from '../../../ui/farm-context';
import { useApp } from '../../base/app-context';
import type { ToastSeconds } from '../../base/toasts';

export interface Action {
  busy: boolean;
  error: ApiError | null;
  /** Says whether the work succeeded. A second press while it runs does nothing. */
  run(work: () => Promise<unknown>): Promise<boolean>;
  clearError(): void;
}

/** The state of one button or form that calls the server. */
export function useAction(): Action {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<ApiError | null>(null);
  const isRunning = useRef(false);

  async function run(work: () => Promise<unknown>): Promise<boolean> {
    if (isRunning.current) return false;
    isRunning.current = true;
    setBusy(true);
    setError(null);
    try {
      await work();
      return true;
    } catch (cause) {
      const failure = toApiError(cause);
      if (failure.code !== 'cancelled') setError(failure);
      return false;
    } finally {
      isRunning.current = false;
      setBusy(false);
    }
  }

  return { busy, error, run, clearError: () => setError(null) };
}

const SUCCESS_SECONDS = 3;
/** The result of a bulk upload has figures to read. */
export const BULK_SUCCESS_SECONDS = 5;

type TellSuccess = (message: string, seconds?: ToastSeconds) => void;

/** Tells of a success in a toast, which outlives a dialog and moves nothing on the page. */
export function useSuccess(): TellSuccess {
  const { toasts } = useApp();
  return (message, seconds = SUCCESS_SECONDS) => toasts.add(message, 'success', seconds);
}

/** Tells of a success, and refetches what is on screen. */
export function useAnnounce(): TellSuccess {
  const tellSuccess = useSuccess();
  const store = useFarmStore();
  return (message, seconds) => {
    tellSuccess(message, seconds);
    void store.refresh();
  };
}
