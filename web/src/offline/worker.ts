// The service worker. It only reads what store.ts has stored, so it suits any version of the site.
// It is built to the top of the site, which makes its scope the whole of it.
interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

declare const registration: ServiceWorkerRegistration;
declare const clients: { claim(): Promise<void> };
declare function skipWaiting(): Promise<void>;

/** How long a slow network may hold up a page that is stored. */
const patience = 4000;

function stored(url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName: registration.scope, ignoreSearch: true, ignoreVary: true });
}

/** In the middle of an upload, a page may be cut short, or name scripts that have not arrived. */
async function isWhole(page: Response): Promise<boolean> {
  if (!page.headers.get('content-type')?.includes('html')) return true;
  const html = await page.clone().text();
  const arrivals = (html.match(/assets\/[\w-]+\.(js|css)/g) ?? []).map(async (name) => {
    const url = new URL(name, registration.scope).href;
    const { ok, headers } = (await stored(url)) ?? (await fetch(url, { method: 'HEAD' }));
    return ok && !headers.get('content-type')?.includes('html');
  });
  return html.includes('</html>') && (await Promise.all(arrivals)).every(Boolean);
}

/** The server's page if it is usable, so that a new version shows at once. */
async function page(request: Request): Promise<Response> {
  const fallback = await stored(request.url.replace(/index\.html(?=$|[?#])/, ''));
  const fresh = fetch(request, { cache: 'no-cache' });
  if (!fallback) return fresh;
  const usable = async (response: Response): Promise<Response> =>
    response.type === 'opaqueredirect' || (response.ok && (await isWhole(response)))
      ? response
      : fallback;
  return Promise.race([
    fresh.then(usable).catch(() => fallback),
    new Promise<Response>((resolve) => setTimeout(resolve, patience, fallback)),
  ]);
}

/** Its name holds a hash of its content, so a stored copy is never stale. */
async function asset(request: Request): Promise<Response> {
  return (await stored(request.url)) ?? fetch(request);
}

addEventListener('install', () => void skipWaiting());
addEventListener('activate', () => void clients.claim());
addEventListener('fetch', (received) => {
  const event = received as FetchEvent;
  const { request } = event;
  if (request.method !== 'GET') return;
  if (request.mode === 'navigate') event.respondWith(page(request));
  else if (request.url.startsWith(`${registration.scope}assets/`))
    event.respondWith(asset(request));
});
