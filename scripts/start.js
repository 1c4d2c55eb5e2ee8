import { prepare } from './prepare.js';

await prepare();
// Imported only now, because they need the packages.
const { buildPages } = await import('../tests/stand-in/site.js');
const { DEMO_APPS, hasDisplay, openDemo, tour } = await import('./demo.js');

await buildPages(DEMO_APPS);
const { loupe, page } = await openDemo();
if (!hasDisplay) {
  await tour(page);
  await loupe.context.close();
}
