// Builds the extension with the toy source added to the registry: `node build.js <folder> <address of its server>`.
import { build } from 'wxt';

const [outDir, address] = process.argv.slice(2);

const addToRegistry = {
  name: 'add-toy-source',
  enforce: 'pre',
  transform(code, id) {
    if (!id.endsWith('lib/sources/registry.ts')) return undefined;
    return `import { toy } from '@/tests/toy-source/source.js';\n${code.replace(/(?<=\[\s*)threatbook,/, 'threatbook, toy,')}`;
  },
};

await build({
  outDir,
  vite: () => ({ plugins: [addToRegistry], define: { 'import.meta.env.TOY_ADDRESS': JSON.stringify(address) } }),
});
