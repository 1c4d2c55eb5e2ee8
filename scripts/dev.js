// The demo of `npm start`, rebuilt and reloaded whenever a source file changes.
import { cpSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { installBrowser } from './install-browser.js';
import { installPackages } from './install.js';
import { root, runToolAsync, stop } from './run.js';

const WATCHED_FOLDERS = ['entrypoints', 'components', 'lib', 'public', 'tests/pages'];
const WATCHED_FILES = ['wxt.config.ts', 'tsconfig.json'];
/** Hidden files and backups, which editors write while nothing has been saved. */
const EDITOR_FILE = /(?:^|[\\/])[.#]|~$/;
const POLL_MS = 300;
/** A build empties its folder first, so the browser runs a copy of the last one that succeeded. */
const LAST_GOOD_BUILD = join(root, '.output', 'chrome-dev');

installPackages();
await installBrowser();
// Imported only now, because they need the packages.
const { buildPages } = await import('../tests/stand-in/site.js');
const { DEMO_APPS, hasDisplay, openDemo } = await import('./demo.js');
const { BUILD } = await import('./launch.js');
if (!hasDisplay) stop('`npm run dev` needs a display. `npm start` can run without one.');

function filesIn(folder) {
  try {
    return readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name));
  } catch (error) {
    // A folder can vanish while it is read, as when Git switches branches.
    if (error.code === 'ENOENT') return [];
    throw error;
  }
}

/** Polled, because Node 20's recursive watcher on Linux can lose a file that an editor saves by renaming. */
function snapshot() {
  return [...WATCHED_FILES, ...WATCHED_FOLDERS.flatMap(filesIn)]
    .filter((file) => !EDITOR_FILE.test(file))
    .flatMap((file) => {
      const stats = statSync(join(root, file), { throwIfNoEntry: false });
      return stats?.isFile() ? `${file} ${stats.mtimeMs}` : [];
    })
    .join('\n');
}

let lastSnapshot;

/** Waits for a change that builds. A change that was made during a build starts the next one. */
async function nextGoodBuild() {
  for (; ; await sleep(POLL_MS)) {
    const current = snapshot();
    if (current === lastSnapshot) continue;
    lastSnapshot = current;
    console.log('Building…');
    if (await runToolAsync('wxt', 'wxt', ['build'], { stdio: ['ignore', 'ignore', 'inherit'] })) break;
    console.error('The build failed; its message is above. Waiting for a change.');
  }
  rmSync(LAST_GOOD_BUILD, { recursive: true, force: true });
  cpSync(BUILD, LAST_GOOD_BUILD, { recursive: true });
  // One at a time, so that a broken page holds up neither the others nor the extension.
  for (const app of DEMO_APPS) await buildPages([app]).catch((error) => console.error(error.message));
}

/** Loading the same folder again updates the extension and keeps its storage, but closes its own tabs. */
async function reload({ context, home }) {
  const ownTabs = context.pages().filter((page) => page.url().startsWith(home));
  const webTabs = context.pages().filter((page) => page.url().startsWith('http'));
  const addresses = ownTabs.map((page) => page.url());
  // Parked, so that each keeps its place and the window never loses its last tab.
  await Promise.all(ownTabs.map((page) => page.goto('about:blank')));
  try {
    const session = await context.browser().newBrowserCDPSession();
    await session.send('Extensions.loadUnpacked', { path: LAST_GOOD_BUILD });
    await session.detach();
  } finally {
    await Promise.all(ownTabs.map((page, index) => page.goto(addresses[index])));
  }
  await Promise.all(webTabs.map((page) => page.reload()));
}

await nextGoodBuild();
const { loupe } = await openDemo(LAST_GOOD_BUILD);
loupe.context.on('close', () => process.exit());
console.log('Watching for changes.');

for (;;) {
  await nextGoodBuild();
  try {
    await reload(loupe);
    console.log('Reloaded.');
  } catch (error) {
    console.error(`${error.message}\nThe reload failed. Waiting for a change.`);
  }
}
