import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'marked';
import { defineConfig, type Plugin } from 'vite';
import type { SiteFile } from './src/offline/store.ts';

const here = (file: string): string => path.join(import.meta.dirname, file);

/** Nobody should download these unasked. */
const largeWeights = /(dinov2-small|semantic-fusion).*\.safetensors$/;

/** Lists this version's files, with hashes that keep a half-uploaded one from being stored. */
const listFilesForOffline: Plugin = {
  name: 'list-files-for-offline',
  writeBundle({ dir = '' }, bundle) {
    const assets = Object.keys(bundle).filter((url) => url.startsWith('assets/'));
    const files = assets.map((url): SiteFile => {
      const hash = createHash('sha256').update(readFileSync(path.join(dir, url)));
      return { url, integrity: `sha256-${hash.digest('base64')}`, isLarge: largeWeights.test(url) };
    });
    const script = assets.find((url) => /^assets\/page-.*\.js$/.test(url));
    if (!script) throw new Error('The page has no script.');
    writeFileSync(path.join(dir, script.replace(/\.js$/, '.json')), JSON.stringify(files));
  },
};

const renderNotices: Plugin = {
  name: 'render-notices',
  transformIndexHtml: (html) =>
    html.replace('<!-- THIRD_PARTY_NOTICES.md -->', () =>
      parse(readFileSync(here('../THIRD_PARTY_NOTICES.md'), 'utf8'), { async: false }),
    ),
};

export default defineConfig({
  base: './',
  plugins: [listFilesForOffline, renderNotices],
  worker: { format: 'es' },
  // A library that the dev server meets late makes it reload the page, and lose the pictures on it.
  optimizeDeps: { entries: ['index.html', 'src/worker/index.ts'] },
  build: {
    outDir: here('../site'),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: 'licenses.txt' },
    reportCompressedSize: false,
    rolldownOptions: {
      input: {
        page: here('index.html'),
        notices: here('notices.html'),
        offline: here('src/offline/worker.ts'),
      },
      output: {
        entryFileNames: ({ name }) =>
          name === 'offline' ? 'offline.js' : 'assets/[name]-[hash].js',
      },
    },
  },
});
