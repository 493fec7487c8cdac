import type { Summary } from '../domain/api/summary';
import { parseJson } from '../store/http/parse-json';

/** The app has keys of its own, so signing in or out there never touches a display. */
const ACCESS_KEY = 'farm-climate.kiosk';
const SUMMARY_KEY = 'farm-climate.kiosk.summary';

export interface Access {
  token: string | null;
  /** Stands in for the browser's language. */
  lang: string | null;
}

/** Some players forbid storage, and throw at the first mention of it. */
function read(key: string): string {
  try {
    return localStorage.getItem(key) ?? '';
  } catch {
    return '';
  }
}

function write(key: string, value: string): boolean {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/** `current`, changed by whatever is given in text such as `token=T&lang=ar`. */
function withFragment(current: Access, fragment: string): Access {
  const given = new URLSearchParams(fragment.replace(/^#/, ''));
  return {
    token: given.get('token')?.trim() || current.token,
    lang: given.get('lang') || current.lang,
  };
}

/** What the address gives wins over what is stored. */
export function recallAccess(): Access {
  return withFragment(withFragment({ token: null, lang: null }, read(ACCESS_KEY)), location.hash);
}

/**
 * Takes the token out of the address, where a passer-by could read it, unless there is no storage:
 * then only the address can bring it through a reload.
 */
export function keepAccess({ token, lang }: Access): void {
  const fragment = new URLSearchParams({ token: token ?? '', lang: lang ?? '' }).toString();
  if (fragment !== read(ACCESS_KEY)) keepSummary(undefined);
  const hash = write(ACCESS_KEY, fragment) ? '' : `#${fragment}`;
  history.replaceState(history.state, '', location.pathname + location.search + hash);
}

/** Another release may have saved it, so the store checks it. */
export function recallSummary(): unknown {
  return parseJson(read(SUMMARY_KEY));
}

export function keepSummary(summary: Summary | undefined): void {
  write(SUMMARY_KEY, JSON.stringify(summary) ?? '');
}
