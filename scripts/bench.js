// `npm run bench` runs every benchmark; `npm run bench -- page` runs one.
import { join } from 'node:path';
import { prepare } from './prepare.js';
import { root, run, stop } from './run.js';

const NAMES = ['finder', 'everyday', 'profile', 'page', 'files', 'intake', 'documents', 'lists', 'feeds', 'ranges'];
const [chosen, ...args] = process.argv.slice(2);
if (chosen && !NAMES.includes(chosen)) stop(`There is no benchmark "${chosen}". Choose from: ${NAMES.join(', ')}.`);

await prepare();
for (const name of chosen ? [chosen] : NAMES) {
  if (!run(process.execPath, [join(root, 'tests', 'bench', `${name}.js`), ...args])) process.exitCode = 1;
}
