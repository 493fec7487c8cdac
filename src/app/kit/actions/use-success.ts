import { useApp } from '../../base/app-context';
import type { ToastSeconds } from '../../base/toasts';

const SUCCESS_SECONDS = 3;
/** The result of a bulk upload has figures to read. */
export const BULK_SUCCESS_SECONDS = 5;

export type TellSuccess = (message: string, seconds?: ToastSeconds) => void;

/** Tells of a success in a toast, which outlives a dialog and moves nothing on the page. */
export function useSuccess(): TellSuccess {
  const { toasts } = useApp();
  return (message, seconds = SUCCESS_SECONDS) => toasts.add(message, 'success', seconds);
}
