import { useFarmStore } from '../../../ui/farm-context';
import { type TellSuccess, useSuccess } from './use-success';

/** Tells of a success, and refetches what is on screen. */
export function useAnnounce(): TellSuccess {
  const tellSuccess = useSuccess();
  const store = useFarmStore();
  return (message, seconds) => {
    tellSuccess(message, seconds);
    void store.refresh();
  };
}
