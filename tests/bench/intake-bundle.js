import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'vite';

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Bundles the readers of lists for Node, and gives the address of the module. */
export async function bundleIntake() {
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    resolve: { alias: { '@': inRepository('') } },
    ssr: { noExternal: ['zxing-wasm', 'punycode'] },
    build: { outDir: inRepository('.output/bench/intake'), ssr: inRepository('lib/features/lists/intake/index.ts') },
  });
  return pathToFileURL(inRepository('.output/bench/intake/index.js')).href;
}
