import { createRoot } from 'react-dom/client';
import { SECOND_MS } from '../domain/time';
import { createI18n } from '../i18n/create-i18n';
import { loadKioskMessages } from '../i18n/kiosk-messages';
import { DEFAULT_LANGUAGE, directionOf, matchLanguage } from '../i18n/language';
import { type DisplaySettings, storedSettings, takeFragment } from './display-settings';
import { Kiosk } from './kiosk';

const RETRY_MS = 5 * SECOND_MS;

const container = document.getElementById('kiosk');
if (!container) throw new Error('The page has no element with the id "kiosk".');
const root = createRoot(container);
let settings = takeFragment(storedSettings());

async function show(wanted: DisplaySettings): Promise<void> {
  const language = wanted.language ?? matchLanguage(navigator.language) ?? DEFAULT_LANGUAGE;
  const messages = await loadKioskMessages(language).catch(() => null);
  if (wanted !== settings) return;
  if (!messages) {
    setTimeout(show, RETRY_MS, wanted);
    return;
  }
  document.documentElement.lang = language;
  document.documentElement.dir = directionOf(language);
  root.render(
    <Kiosk token={wanted.token} theme={wanted.theme} i18n={createI18n(language, messages)} />,
  );
}

addEventListener('hashchange', () => {
  settings = takeFragment(settings);
  void show(settings);
});
void show(settings);
