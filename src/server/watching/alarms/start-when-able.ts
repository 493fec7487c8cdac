import { SECOND_MS } from '../../../domain/time/durations';
import { isDamage, isDiskFailure } from '../../platform/db/failures';
import { repeat } from '../../platform/runtime/repeat';
import type { Watchdog } from './watchdog';

/** A server that exited over a full disk or a damaged page could tell nobody, so it runs and tries on. */
export async function startWhenAble(start: () => Promise<Watchdog>): Promise<Watchdog> {
  try {
    return await start();
  } catch (error) {
    if (!isDamage(error) && !isDiskFailure(error)) throw error;
  }
  let watchdog: Watchdog | undefined;
  const tries = repeat(
    SECOND_MS,
    async () => {
      watchdog ??= await start();
    },
    // The monitor logs the cause.
    () => {},
  );
  return {
    check: () => tries.run().then(() => watchdog?.check()),
    isWatching: () => watchdog?.isWatching() ?? false,
    stop: () => tries.stop().then(() => watchdog?.stop()),
  };
}
