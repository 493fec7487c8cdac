import type { Summary } from '../domain/api/summary';
import { parseJson } from '../store/http/parse-json';

/** The app has keys of its own, so signing in or out there never touches a display. */
const ACCESS_KEY = 'farm-climate.kiosk';
const SUMMARY_KEY = 'farm-climate.kiosk.summary';
/** With a refused token after it, holds the token that took its place. */
const SUCCESSOR_KEY = 'farm-climate.kiosk.after.';
const MAX_SUCCESSORS = 100;

/** A window's own outlasts a reload, and the browser's outlasts a power cut. */
type Place = 'sessionStorage' | 'localStorage';

export interface Access {
  token: string | null;
  /** Stands in for the browser's language. */
  lang: string | null;
}

/** Some players forbid storage, and throw at the first mention of it. */
function read(key: string, place: Place = 'localStorage'): string {
  try {
    return window[place].getItem(key) ?? '';
  } catch {
    return '';
  }
}

function write(key: string, value: string, place: Place = 'localStorage'): boolean {
  try {
    window[place].setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/** From text such as `token=T&lang=ar`. */
function accessIn(fragment: string): Access {
  const given = new URLSearchParams(fragment.replace(/^#/, ''));
  return { token: given.get('token')?.trim() || null, lang: given.get('lang') || null };
}

/** A start page goes on giving its token long after that was revoked and the screen paired anew. */
function newestOf(token: string | null): string | null {
  let newest = token;
  for (let step = 0; newest && step < MAX_SUCCESSORS; step += 1) {
    const next = read(SUCCESSOR_KEY + newest);
    if (!next) break;
    newest = next;
  }
  return newest;
}

export function keepSuccessor(refused: string, token: string): void {
  write(SUCCESSOR_KEY + refused, token);
}

/** What the address gives wins over what this window had, and that over the browser's last. */
export function recallAccess(): Access {
  const stored = accessIn(read(ACCESS_KEY, 'sessionStorage') || read(ACCESS_KEY));
  const given = accessIn(location.hash);
  const token = newestOf(given.token ?? stored.token);
  const isSame = token === newestOf(stored.token);
  return { token, lang: given.lang ?? (isSame ? stored.lang : null) };
}

const isBrowsersLast = (token: string | null): boolean =>
  accessIn(read(ACCESS_KEY)).token === token;

/**
 * Takes the token out of the address, where a passer-by could read it, unless there is no storage:
 * then only the address can bring it through a reload.
 */
export function keepAccess({ token, lang }: Access): void {
  const fragment = new URLSearchParams({ token: token ?? '', lang: lang ?? '' }).toString();
  if (!isBrowsersLast(token)) write(SUMMARY_KEY, '');
  write(ACCESS_KEY, fragment);
  const hash = write(ACCESS_KEY, fragment, 'sessionStorage') ? '' : `#${fragment}`;
  history.replaceState(history.state, '', location.pathname + location.search + hash);
}

/** There is one, and it is the last display's. Another release may have saved it, so the store checks it. */
export function recallSummary(token: string | null): unknown {
  return isBrowsersLast(token) ? parseJson(read(SUMMARY_KEY)) : undefined;
}

export function keepSummary(token: string | null, summary: Summary | undefined): void {
  if (isBrowsersLast(token)) write(SUMMARY_KEY, JSON.stringify(summary) ?? '');
}
