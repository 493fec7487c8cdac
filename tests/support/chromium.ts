import { findProgram } from './programs';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

const INSTALL_HINT =
  'Install it (Debian: sudo apt-get install chromium), or set FARM_TEST_CHROMIUM to its path.';

/** Keeps the browser from calling its maker, so that the tests need no network. */
export const CHROMIUM_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--disable-gpu',
  '--no-first-run',
];

/**
 * The system's own browser: Playwright's download of one is never needed. Its headless shell opens
 * a page in half the time, but shows no notifications.
 */
export function findChromium(needsWholeBrowser = false): string | null {
  const names = needsWholeBrowser ? NAMES : ['chromium-headless-shell', ...NAMES];
  return findProgram(process.env.FARM_TEST_CHROMIUM || names, INSTALL_HINT);
}
