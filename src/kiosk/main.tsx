import { PREVIEW_PATH } from '../domain/displays/display-settings';
import { createRecoveringRoot } from './maintenance/recovering-root';
import { startPreview } from './start-preview';
import { startScreen } from './start-screen';

const container = document.getElementById('kiosk');
if (!container) throw new Error('The page has no element with the id "kiosk".');
const render = createRecoveringRoot(container);

if (location.pathname + location.search === PREVIEW_PATH) startPreview(render);
else startScreen(render);

// Calls off the rescue that start.js has ready.
dispatchEvent(new Event('kiosk-started'));
