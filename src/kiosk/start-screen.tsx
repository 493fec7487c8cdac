import { effect } from '@preact/signals-react';
import type { ReactElement } from 'react';
import type { Summary } from '../domain/api/summary';
import { MINUTE_MS } from '../domain/time/durations';
import { createFarmStore, type FarmStore } from '../store/farm-store';
import { createApiClient } from '../store/http/api-client';
import { createScreenClient, farmsIn } from '../store/overview-client';
import type { Render } from './maintenance/recovering-root';
import { type Reloader, startReloader } from './maintenance/reloader';
import { keepScreenAwake } from './maintenance/wake-lock';
import {
  type Access,
  keepAccess,
  keepSuccessor,
  keepSummary,
  recallAccess,
  recallSummary,
} from './memory';
import { PairingScreen } from './pairing/pairing-screen';
import { Wall } from './wall/wall';

/** The token is known, but is not one for a screen. */
const UNFIT_TOKEN_CODES = ['forbidden', 'origin_not_allowed'];

function isRefused({ link, summary }: FarmStore): boolean {
  return link.value === 'refused' || UNFIT_TOKEN_CODES.includes(summary.value.error?.code ?? '');
}

interface KioskProps {
  store: FarmStore;
  browserLanguage: string;
  onPaired: (token: string) => void;
}

/**
 * A refused token is kept, and tried beside the pairing code. If the 401 was a proxy's mistake,
 * the houses come back with nobody having to climb up to the screen.
 */
function Kiosk({ store, browserLanguage, onPaired }: KioskProps): ReactElement {
  const { error } = store.summary.value;
  if (!isRefused(store)) return <Wall store={store} browserLanguage={browserLanguage} />;
  return (
    <PairingScreen
      client={store.client}
      browserLanguage={browserLanguage}
      wasPaired={error?.code !== 'no_token'}
      onPaired={onPaired}
    />
  );
}

/** A television's flash memory wears out, so the summary is not saved at every answer. */
const KEEP_EVERY_MS = 5 * MINUTE_MS;

/** What must not wait for the next save: how the screen looks, and which alarms are open. */
function gistOf(summary: Summary): string {
  const { display, alarms, latest_readings: devices } = summary;
  const answers = alarms.map((alarm) => [alarm.id, alarm.acknowledged_at]);
  return JSON.stringify([display, answers, devices.length, farmsIn(summary)?.length]);
}

/** Saves what a start without the server needs, and tells the reloader when to act. */
function followStore(store: FarmStore, access: Access, reloader: Reloader): () => void {
  let kept = { at: 0, gist: '' };
  let reloads: number | undefined;
  // The page may have come from the browser's cache, and be an old release.
  let wasAway = true;

  function onAnswer(summary: Summary): void {
    // Not before, so that a dead link never takes the place of a token that works.
    if (reloads === undefined) keepAccess(access);
    const latest = { at: Date.parse(summary.now), gist: gistOf(summary) };
    if (latest.gist !== kept.gist || Math.abs(latest.at - kept.at) >= KEEP_EVERY_MS) {
      keepSummary(access.token, summary);
      kept = latest;
    }
    if (reloads !== undefined && summary.display?.reloads !== reloads) reloader.order();
    // A server that comes back may be a new release.
    else if (wasAway) reloader.check();
    reloads = summary.display?.reloads;
    wasAway = false;
  }

  return effect(() => {
    const { data, error } = store.summary.value;
    const link = store.link.value;
    if (error) wasAway = true;
    else if (link === 'live' && data) onAnswer(data);
    if (link === 'refused' && kept.gist !== 'refused') {
      keepSummary(access.token, undefined);
      kept = { at: 0, gist: 'refused' };
    }
  });
}

/** The scope has no slash at its end, so that it covers `/kiosk` as well as `/kiosk/`. */
function startFromCacheNextTime(): void {
  if (!import.meta.env.PROD) return;
  // A browser offers this only over HTTPS or on localhost. The kiosk runs without it too.
  navigator.serviceWorker?.register('/kiosk/sw.js', { scope: '/kiosk' }).catch(() => {});
}

/** Runs the kiosk on a wall, for as long as the page lives. */
export function startScreen(render: Render): void {
  const reloader = startReloader();
  let disconnect = (_next: Access): void => {};

  function connect(access: Access): void {
    disconnect(access);
    const client = createScreenClient(createApiClient({ server: '', token: () => access.token }));
    const store = createFarmStore({ client, initialSummary: recallSummary(access.token) });
    const stopFollowing = followStore(store, access, reloader);
    disconnect = ({ token }) => {
      if (access.token && token && token !== access.token && isRefused(store)) {
        keepSuccessor(access.token, token);
      }
      stopFollowing();
      store.dispose();
    };
    render(
      <Kiosk
        key={access.token}
        store={store}
        browserLanguage={access.lang ?? navigator.language}
        onPaired={(token) => {
          keepAccess({ ...access, token });
          connect({ ...access, token });
        }}
      />,
    );
  }

  connect(recallAccess());
  addEventListener('hashchange', () => connect(recallAccess()));
  keepScreenAwake();
  startFromCacheNextTime();
}
