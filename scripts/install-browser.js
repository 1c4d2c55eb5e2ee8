import { existsSync } from 'node:fs';
import { findBrowser } from './find-browser.js';
import { run, runTool, stop } from './run.js';

const isDebian = existsSync('/etc/debian_version');
const isRoot = process.getuid?.() === 0;

function installPlaywrights() {
  // Root can also install the system libraries that Playwright's build needs, once that build has arrived.
  const downloaded = runTool('@playwright/test', 'playwright', ['install', '--no-shell', 'chromium'], {
    timeout: 240_000,
  });
  if (downloaded && isRoot && isDebian) runTool('@playwright/test', 'playwright', ['install-deps', 'chromium']);
  return downloaded;
}

function installDebians() {
  const options = {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    stdio: ['ignore', 'ignore', 'inherit'],
  };
  console.log("Installing Debian's chromium…");
  run('apt-get', ['update', '-qq'], options);
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium', 'fonts-dejavu-core'], options);
}

function commandThatInstalls() {
  if (process.platform === 'darwin') return 'brew install --cask google-chrome';
  if (process.platform === 'win32') return 'winget install Google.Chrome';
  return isDebian ? 'sudo apt-get install chromium' : 'npx playwright install --with-deps chromium';
}

/** Makes sure that there is a browser, or stops with the one command that installs one. */
export async function installBrowser() {
  if (await findBrowser().catch((error) => stop(error.message))) return;
  console.log("No browser found. Installing Playwright's Chromium…");
  if (!installPlaywrights() && isRoot && isDebian) installDebians();
  if (await findBrowser()) return;
  stop(
    `No browser could be installed. Set LOUPE_BROWSER to a Chromium-based one, or run:\n\n  ${commandThatInstalls()}`,
  );
}
