import { createHash } from 'node:crypto';
import path from 'node:path';
import { defineConfig, type Plugin } from 'vite';

const here = (file: string): string => path.join(import.meta.dirname, file);

/** Nobody should download these unasked. */
const largeWeights = /(dinov2-small|semantic-fusion).*\.safetensors$/;

/** Writes the list of the site's files into the service worker, which keeps them for offline use. */
const listFilesForOffline: Plugin = {
  name: 'list-files-for-offline',
  enforce: 'post',
  generateBundle(_, bundle) {
    const { 'offline.js': worker, 'index.html': page, ...hashed } = bundle;
    if (worker?.type !== 'chunk' || page?.type !== 'asset') throw new Error('An entry is missing.');
    const files = [
      { url: page.fileName, revision: createHash('sha256').update(page.source).digest('hex') },
      ...Object.keys(hashed)
        .filter((url) => !largeWeights.test(url))
        .map((url) => ({ url, revision: null })),
    ];
    worker.code = `const siteFiles=${JSON.stringify(files)};{${worker.code}}`;
  },
};

export default defineConfig({
  base: './',
  plugins: [listFilesForOffline],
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
      input: { page: here('index.html'), offline: here('src/offline.ts') },
      output: {
        entryFileNames: ({ name }) =>
          name === 'offline' ? 'offline.js' : 'assets/[name]-[hash].js',
      },
    },
  },
});
