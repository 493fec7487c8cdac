import { createFarmStore } from '../store/farm-store';
import { createApiClient } from '../store/http/api-client';
import { followStore } from './follow-store';
import { Kiosk } from './kiosk';
import type { Render } from './maintenance/recovering-root';
import { startReloader } from './maintenance/reloader';
import { keepScreenAwake } from './maintenance/wake-lock';
import { type Access, keepAccess, recallAccess, recallSummary } from './memory';

/** The scope has no slash at its end, so that it covers `/kiosk` as well as `/kiosk/`. */
function startFromCacheNextTime(): void {
  if (!import.meta.env.PROD) return;
  // A browser offers this only over HTTPS or on localhost. The kiosk runs without it too.
  navigator.serviceWorker?.register('/kiosk/sw.js', { scope: '/kiosk' }).catch(() => {});
}

/** Runs the kiosk on a wall, for as long as the page lives. */
export function startScreen(render: Render): void {
  const reloader = startReloader();
  let disconnect = (): void => {};

  function connect(access: Access): void {
    disconnect();
    keepAccess(access);
    const client = createApiClient({ server: '', token: () => access.token });
    const store = createFarmStore({ client, initialSummary: recallSummary() });
    const stopFollowing = followStore(store, reloader);
    disconnect = () => {
      stopFollowing();
      store.dispose();
    };
    render(
      <Kiosk
        key={access.token}
        store={store}
        browserLanguage={access.lang ?? navigator.language}
        onPaired={(token) => connect({ ...access, token })}
      />,
    );
  }

  connect(recallAccess());
  addEventListener('hashchange', () => connect(recallAccess()));
  keepScreenAwake();
  startFromCacheNextTime();
}
