// Bundles the worker and the uploader once for all test files. A test can then run a fresh copy of either, with globals
// of its own, and cut that copy off as a browser does when it stops a worker.
import { join } from 'node:path';
import { build } from 'vite';
import { root } from '../../../../scripts/run.js';

const ENTRIES = {
  worker: "import { startWorker } from '@/lib/worker/start'; startWorker();",
  uploader: "import { runUploader } from '@/lib/features/files/uploader'; void runUploader();",
};

/** The script of one entry. It expects the extension API in a variable named `browser`. */
export async function bundle(entry, plugins = []) {
  const modules = { entry: ENTRIES[entry], 'wxt/browser': 'const api = browser; export { api as browser };' };
  const inMemory = {
    name: 'in-memory',
    enforce: 'pre',
    resolveId: (id) => (id in modules ? `\0${id}` : undefined),
    load: (id) => modules[id.slice(1)],
  };
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: { '@': join(root) } },
    plugins: [inMemory, ...plugins],
    build: {
      write: false,
      minify: false,
      modulePreload: false,
      rolldownOptions: { input: 'entry', output: { format: 'iife' } },
    },
  });
  return output[0].code;
}

export default async function provideScripts(project) {
  const provide = async () =>
    project.provide('scripts', { worker: await bundle('worker'), uploader: await bundle('uploader') });
  project.onTestsRerun(provide);
  await provide();
}
