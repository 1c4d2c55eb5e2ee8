import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { installBrowser } from './install-browser.js';
import { installPackages } from './install.js';
import { root, runTool, stop } from './run.js';

export function build(browser) {
  if (!runTool('wxt', 'wxt', ['build', '--browser', browser], { stdio: ['ignore', 'ignore', 'inherit'] }))
    stop('The build failed; its message is above.');
}

/** Installs what is missing and builds the extension. */
export async function prepare({ reuseBuild = false } = {}) {
  installPackages();
  await installBrowser();
  // A build that failed leaves no manifest.
  if (reuseBuild && existsSync(join(root, '.output', 'chrome-mv3', 'manifest.json'))) return;
  console.log('Building…');
  build('chrome');
}
