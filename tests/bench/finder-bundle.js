import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Bundles and minifies the finder as the extension does, and gives the path of the module. */
export async function bundleFinder() {
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    build: {
      outDir: inRepository('.output/bench'),
      emptyOutDir: false,
      target: 'chrome128',
      lib: { entry: inRepository('lib/finder/index.ts'), formats: ['es'], fileName: () => 'finder.mjs' },
      // A library build keeps its white space unless told otherwise.
      rolldownOptions: { output: { minify: true } },
    },
  });
  return inRepository('.output/bench/finder.mjs');
}
