import { useFarmStore } from '../../ui/farm-context';
import { useApp } from '../app-context';
import type { ToastSeconds } from '../toasts/toasts';
import { SUCCESS_SECONDS } from './use-banner';

/** Tells of a success in a toast, which outlives a dialog, and refetches what is on screen. */
export function useAnnounce(): (message: string, seconds?: ToastSeconds) => void {
  const { toasts } = useApp();
  const store = useFarmStore();
  return (message, seconds = SUCCESS_SECONDS) => {
    toasts.add(message, 'success', seconds);
    void store.refresh();
  };
}
