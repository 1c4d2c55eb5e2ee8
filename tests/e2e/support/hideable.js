// Playwright keeps the pages of a browser that it has launched visible, so a hidden tab needs one started by hand.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, expect } from '@playwright/test';
import { findBrowser } from '../../../scripts/find-browser.js';
import { BUILD, LOOPBACK_ONLY, QUIET } from '../../../scripts/launch.js';

async function endpointOf(child) {
  for await (const line of createInterface(child.stderr)) {
    const [, endpoint] = /^DevTools listening on (\S+)/.exec(line) ?? [];
    if (endpoint) return endpoint;
  }
  throw new Error('The browser did not start.');
}

export async function openHideable(url) {
  const profile = mkdtempSync(join(tmpdir(), 'loupe-'));
  const own = [
    '--headless',
    '--disable-gpu',
    '--remote-debugging-port=0',
    '--enable-unsafe-extension-debugging',
    `--user-data-dir=${profile}`,
  ];
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const child = spawn(await findBrowser(), [...own, ...sandbox, ...QUIET, ...LOOPBACK_ONLY, 'about:blank'], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  process.once('exit', () => child.kill());
  const browser = await chromium.connectOverCDP(await endpointOf(child), { noDefaults: true });
  child.stderr.resume();
  const [[context], session] = [browser.contexts(), await browser.newBrowserCDPSession()];
  await session.send('Extensions.loadUnpacked', { path: BUILD });
  const options = () => context.pages().find((each) => each.url().endsWith('/options.html'));
  await expect.poll(options, { timeout: 30_000 }).toBeDefined();
  const rule = { origin: new URL(url).origin, subdomains: false, level: 'console' };
  await options().evaluate((request) => chrome.runtime.sendMessage(request), { type: 'set-site', rule });

  const page = await context.newPage();
  await page.goto(url);
  return {
    page,
    async hide() {
      await options().bringToFront();
      await expect.poll(() => page.evaluate(() => document.hidden)).toBe(true);
    },
    async close() {
      child.kill();
      await once(child, 'exit');
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
