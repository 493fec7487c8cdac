/*
 * Lets the kiosk start while the server is still down, as after a power cut. It keeps the page and
 * its files, and never an answer of the API. It imports nothing, being a classic script.
 */

interface ExtendableEvent {
  waitUntil(work: Promise<unknown>): void;
}

interface FetchEvent {
  request: Request;
  respondWith(answer: Promise<Response>): void;
}

declare const self: {
  addEventListener(type: 'install' | 'activate', listener: (event: ExtendableEvent) => void): void;
  addEventListener(type: 'fetch', listener: (event: FetchEvent) => void): void;
  skipWaiting(): Promise<void>;
};

/** Written in by build/release.ts. */
declare const RELEASE: { id: string; files: string[] };

const CACHE_PREFIX = 'farm-climate.kiosk.';
const CACHE = CACHE_PREFIX + RELEASE.id;
const PAGE = '/kiosk/';
/** The files whose names hold no hash, each with words that tell it from a Wi-Fi sign-in page. */
const SIGNATURES: Record<string, string> = {
  [PAGE]: 'id="kiosk"',
  '/kiosk/start.js': 'kiosk-started',
};
const TIMEOUT_MS = 4000;

async function install(): Promise<void> {
  // Past the browser's ordinary cache, which may hold an older release's page.
  const pages = Object.keys(SIGNATURES).map((path) => new Request(path, { cache: 'no-cache' }));
  await (await caches.open(CACHE)).addAll([...pages, ...RELEASE.files]);
  await self.skipWaiting();
}

async function dropOldReleases(): Promise<void> {
  const old = (await caches.keys()).filter(
    (name) => name.startsWith(CACHE_PREFIX) && name !== CACHE,
  );
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function cacheFirst(path: string): Promise<Response> {
  return (await caches.match(path, { cacheName: CACHE, ignoreVary: true })) ?? fetch(path);
}

async function serverFirst(path: string, signature: string): Promise<Response> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const answer = await fetch(path, { cache: 'no-cache', signal: controller.signal });
    if (answer.ok && (await answer.clone().text()).includes(signature)) return answer;
  } catch {
    // The cache answers.
  } finally {
    clearTimeout(timer);
  }
  return cacheFirst(path);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(dropOldReleases()));
self.addEventListener('fetch', (event) => {
  const { pathname } = new URL(event.request.url);
  const path = pathname === '/kiosk' ? PAGE : pathname;
  const signature = SIGNATURES[path];
  if (signature) event.respondWith(serverFirst(path, signature));
  else if (RELEASE.files.includes(path)) event.respondWith(cacheFirst(path));
});

export {};
