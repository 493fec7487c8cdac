import { useRef, useState } from 'react';
import { type ApiError, toApiError } from '../../../store/http/api-error';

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
