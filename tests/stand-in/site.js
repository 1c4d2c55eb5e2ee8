// Serves tests/pages under any `.test` name, so that one server gives as many origins as a test needs.
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { root } from '../../scripts/run.js';
import { listen } from './listen.js';

const PAGES = join(root, 'tests', 'pages');
const BUILT = join(root, '.output', 'pages');
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Bundles the pages that use real libraries. They are served under `/apps/`. */
export async function buildPages(names = readdirSync(join(PAGES, 'apps')).filter((name) => /\.jsx?$/.test(name))) {
  const { build } = await import('vite');
  await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
    resolve: { alias: { '@': root } },
    build: {
      outDir: BUILT,
      emptyOutDir: false,
      // Keeps `light-dark()`, by which the gallery shows both themes at once.
      cssMinify: false,
      rollupOptions: {
        input: names.map((name) => join(PAGES, 'apps', name)),
        output: { entryFileNames: '[name].js', chunkFileNames: '[name].js', assetFileNames: '[name][extname]' },
      },
    },
  });
}

export async function startSite() {
  const made = new Map();
  const { port, close } = await listen(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://site');
    const file = pathname.startsWith('/apps/') ? join(BUILT, pathname.slice(6)) : join(PAGES, pathname);
    const {
      body = await readFile(file).catch(() => undefined),
      type = TYPES[extname(file)],
      headers,
    } = made.get(pathname) ?? {};
    response.writeHead(body === undefined ? 404 : 200, {
      'Content-Type': `${type ?? 'text/plain'}; charset=utf-8`,
      ...headers,
    });
    response.end(body);
  });
  const origin = (host = 'soc.example.test') => `http://${host}:${port}`;
  const url = (path, host) => `${origin(host)}/${path}`;
  return {
    origin,
    url,
    /** Serves a document that a test has made, and gives its address. */
    serve(body, { type = 'text/html', headers, host } = {}) {
      const path = `made-${made.size}`;
      made.set(`/${path}`, { body, type, headers });
      return url(path, host);
    },
    close,
  };
}
