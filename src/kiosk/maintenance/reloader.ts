import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../domain/time/durations';

const CHECK_MS = 5 * MINUTE_MS;
const AFTER_DAMAGE_MS = 20 * SECOND_MS;
const TIMEOUT_MS = 10 * SECOND_MS;

export interface Reloader {
  /** Looks for a new release now. */
  check(): void;
  /** Reloads as soon as that is safe. */
  order(): void;
}

function releaseOf(page: Document): string | undefined {
  return page.querySelector<HTMLMetaElement>('meta[name="release"]')?.content;
}

/** Undefined unless a reload would bring the kiosk, and not an error or a Wi-Fi sign-in page. */
async function servedRelease(): Promise<string | undefined> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    // The service worker leaves this address alone, so only the server can answer.
    const answer = await fetch('/kiosk/index.html', {
      cache: 'no-store',
      signal: controller.signal,
    });
    if (answer.ok)
      return releaseOf(new DOMParser().parseFromString(await answer.text(), 'text/html'));
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/** The history entry remembers the reason through the reload, even where there is no storage. */
function reloadOnceFor(reason: string): void {
  if (history.state?.reloadedFor === reason) return;
  history.replaceState({ reloadedFor: reason }, '');
  location.reload();
}

/** Reloads for a new release, on an operator's order, or when part of the code failed to load. */
export function startReloader(): Reloader {
  let isOrdered = false;
  let isDamaged = false;

  async function check(): Promise<void> {
    const served = await servedRelease();
    if (!served) return;
    if (isOrdered) location.reload();
    else if (served !== releaseOf(document)) reloadOnceFor(served);
    else if (isDamaged) reloadOnceFor(`damage in hour ${Math.floor(Date.now() / HOUR_MS)}`);
  }

  // Not at once, or a check under way would spend the hour's one reload on the same bad moment.
  function mend(): void {
    isDamaged = true;
    void check();
  }

  setInterval(check, CHECK_MS);
  // A browser remembers a module that failed to load, so only a reload can fetch it again.
  addEventListener('vite:preloadError', () => setTimeout(mend, AFTER_DAMAGE_MS), { once: true });

  return {
    check,
    order() {
      isOrdered = true;
      void check();
    },
  };
}
