/** What this server and this user can do about alarms. Each control asks here before it shows. */
import { useFarmStore } from '../../ui/farm-context';
import { useMay } from '../session/may';

/** Acknowledging, timelines, webhooks and kept settings. A summary with no version has none. */
export function useHasAlarmCalls(): boolean {
  return useFarmStore().summary.value.data?.version !== undefined;
}

export function useMayAcknowledge(): boolean {
  const may = useMay();
  return useHasAlarmCalls() && may('acknowledge');
}
