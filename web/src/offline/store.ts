// Stores this version of the site for offline use. The last one stays until this one is whole.
import { effect, signal } from '@preact/signals';
import { bestState } from '../best.ts';
import { hasShownResult } from '../engine.ts';

/** vite.config.ts writes a list of these, and names it after the page's script. */
export interface SiteFile {
  url: string;
  integrity: string;
  /** It is stored only once the visitor has used it. */
  isLarge: boolean;
}

export const offlineState = signal<'storing' | 'stored' | 'failed'>();

const otherPages = ['notices.html', 'licenses.txt'];

async function download(url: string, integrity?: string): Promise<Response> {
  const response = await fetch(url, { integrity, cache: 'no-cache' });
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${url}.`);
  // A response that was redirected may not answer a navigation.
  return new Response(response.body, response);
}

async function listAt(cache: Cache, url: string): Promise<SiteFile[]> {
  const list = (await cache.match(url)) ?? (await download(url));
  return list.json() as Promise<SiteFile[]>;
}

/** The version before this one keeps its files, for tabs that still run it. */
async function removeOldFiles(cache: Cache): Promise<void> {
  const assets = (await cache.keys())
    .map(({ url }) => url)
    .filter((url) => /\/assets\/[^/]+$/.test(url));
  const lists = assets.filter((url) => url.endsWith('.json')).slice(-2);
  const files = (await Promise.all(lists.map((url) => listAt(cache, url)))).flat();
  const needed = [...lists, ...files.map(({ url }) => new URL(url, location.href).href)];
  await Promise.all(assets.filter((url) => !needed.includes(url)).map((url) => cache.delete(url)));
}

async function storeSite(): Promise<void> {
  const { scope } = await navigator.serviceWorker.register('offline.js');
  const cache = await caches.open(scope);
  const script = document.querySelector('script[type=module]')?.getAttribute('src') ?? '';
  const list = script.replace(/\.js$/, '.json');
  const files = await listAt(cache, list);

  const wanted = files.filter(({ isLarge }) => !isLarge || bestState.peek() === 'ready');
  const outcomes = await Promise.allSettled(
    wanted.map(async ({ url, integrity }) => {
      if (!(await cache.match(url))) await cache.put(url, await download(url, integrity));
    }),
  );
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;

  const isThisVersion = async (page?: Response) => {
    const html = (await page?.clone().text()) ?? '';
    return html.includes(script) && html.includes('</html>');
  };
  if (await isThisVersion(await cache.match(scope))) return;
  for (const url of otherPages) await cache.put(url, await download(url));
  const page = await download(scope);
  if (!(await isThisVersion(page))) throw new Error('The server has another version by now.');
  await cache.put(list, Response.json(files));
  await cache.put(scope, page);
  await removeOldFiles(cache);
}

let storing = Promise.resolve();

/** It goes on from where the last attempt stopped. */
export function store(): void {
  storing = storing.then(async () => {
    offlineState.value = 'storing';
    offlineState.value = await storeSite().then(
      () => 'stored' as const,
      () => 'failed' as const,
    );
  });
}

/** Begins when it can no longer delay the first result. */
export function storeWhenIdle(): void {
  effect(() => {
    if (hasShownResult.value && bestState.value !== 'loading') store();
  });
  addEventListener('online', () => offlineState.value === 'failed' && store());
}
