import { createRoot } from 'react-dom/client';
import '../ui/font.css';
import { loadAppMessages } from '../i18n/app-messages';
import { App } from './app';
import { browserStorage } from './browser-storage';
import { loadPreferences } from './preferences';
import { createSession } from './session/create-session';
import { createToasts } from './toasts/toasts';

async function start(container: HTMLElement): Promise<void> {
  const storage = browserStorage();
  const session = createSession(storage, Date.now());
  void session.checkUser();
  const preferences = await loadPreferences(storage, loadAppMessages);
  createRoot(container).render(<App services={{ session, preferences, toasts: createToasts() }} />);
}

const container = document.getElementById('root');
if (container) void start(container);
