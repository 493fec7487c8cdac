import type { Summary } from '../domain/api/summary';
import {
  PREVIEW_PATH,
  PREVIEW_READY,
  type PreviewMessage,
} from '../domain/displays/display-settings';
import { createFarmStore } from '../store/farm-store';
import { createApiClient } from '../store/http/api-client';
import { createRecoveringRoot, type Render } from './maintenance/recovering-root';
import { startScreen } from './start-screen';
import { withSummary } from './wall/summary-view';
import { Wall } from './wall/wall';

/** The operator's own summary, cut down to what the display would be sent. */
function asOnDisplay(summary: Summary, { houses: ids, settings }: PreviewMessage): Summary {
  const houses = summary.houses.filter(({ id }) => ids === null || ids.includes(id));
  const isShown = ({ house_id }: { house_id: string | null }): boolean =>
    ids === null || houses.some(({ id }) => id === house_id);
  return {
    ...summary,
    houses,
    latest_readings: summary.latest_readings.filter(isShown),
    alarms: summary.alarms.filter(isShown),
    display: { settings: { ...settings, sound: false }, reloads: 0, is_limited: ids !== null },
  };
}

/** Runs the kiosk in the app's frame, on settings that are not saved yet. It stores nothing. */
function startPreview(render: Render): void {
  let latest: PreviewMessage | undefined;
  const token = (): string | null => latest?.token ?? null;
  const farmId = (): string | null => latest?.farmId ?? null;
  const store = createFarmStore({ client: createApiClient({ server: '', token, farmId }) });

  addEventListener('message', ({ origin, data }: MessageEvent<PreviewMessage>) => {
    if (origin !== location.origin || !data?.settings) return;
    latest = data;
    const shown = withSummary(store, (summary) => asOnDisplay(summary, data));
    render(<Wall store={shown} browserLanguage={data.language} />);
  });
  parent.postMessage(PREVIEW_READY, location.origin);
}

const container = document.getElementById('kiosk');
if (!container) throw new Error('The page has no element with the id "kiosk".');
const render = createRecoveringRoot(container);

if (location.pathname + location.search === PREVIEW_PATH) startPreview(render);
else startScreen(render);

// Calls off the rescue that start.js has ready.
dispatchEvent(new Event('kiosk-started'));
