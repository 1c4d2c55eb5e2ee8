// A browser with the extension in a profile of its own, and what a test can do to it.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import { BUILD } from '../../../scripts/launch.js';
import { startExtension } from './extension.js';

const VIEWPORT = { width: 1100, height: 720 };

/** What a test can do to the browser beyond what a page allows. */
function controls(loupe, profile) {
  const { worker, context, optionsPage } = loupe;
  const tabOf = async (page) => {
    await page.bringToFront();
    return worker.evaluate(async () => (await chrome.tabs.query({ active: true, lastFocusedWindow: true }))[0]);
  };

  /** Popups and private windows are not among the context's pages, but a second connection lists them. */
  async function findPage(isWanted) {
    const [port] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n');
    // With its defaults, it would take the downloads away from the first.
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`, { noDefaults: true });
    loupe.connections.push(browser);
    const wanted = () =>
      browser
        .contexts()
        .flatMap((each) => each.pages())
        .find((page) => isWanted(page.url()));
    await expect.poll(wanted).toBeDefined();
    loupe.foundPages.push(wanted());
    return wanted();
  }

  /** Runs a function in the content script's own world, as a taken-over page process could. */
  async function inContentScript(page, func, argument = null) {
    const injection = `{ target: { tabId: ${(await tabOf(page)).id} }, args: [${JSON.stringify(argument)}], func: ${func} }`;
    return (await worker.evaluate(`chrome.scripting.executeScript(${injection})`))[0].result;
  }

  return {
    findPage,
    async menu(page, menuItemId, info) {
      const click = [{ menuItemId, frameId: 0, ...info }, await tabOf(page)];
      await worker.evaluate((args) => chrome.contextMenus.onClicked.dispatch(...args), click);
    },
    async shortcut(page, name) {
      await worker.evaluate((args) => chrome.commands.onCommand.dispatch(...args), [name, await tabOf(page)]);
    },
    badge: async (page) => worker.evaluate(({ id }) => chrome.action.getBadgeText({ tabId: id }), await tabOf(page)),
    async popup(page) {
      await page.bringToFront();
      await worker.evaluate(() => chrome.action.openPopup());
      return findPage((url) => url.endsWith('/popup.html'));
    },
    async panel(page) {
      const { windowId } = await tabOf(page);
      await optionsPage.evaluate((id) => chrome.sidePanel.open({ windowId: id }), windowId);
      return findPage((url) => url.endsWith('/sidepanel.html'));
    },
    async stopWorker() {
      await worker.evaluate(() => (globalThis.hasNotStopped = true));
      const session = await context.newCDPSession(optionsPage);
      await session.send('ServiceWorker.enable');
      await session.send('ServiceWorker.stopAllWorkers');
    },
    /** Loading the same folder again is how an unpacked extension is updated. */
    async reinstall() {
      loupe.isAltered = true;
      const session = await context.browser().newBrowserCDPSession();
      await session.send('Extensions.loadUnpacked', { path: BUILD });
    },
    async allowInPrivate() {
      loupe.isAltered = true;
      const session = await context.browser().newBrowserCDPSession();
      await session.send('Extensions.loadUnpacked', { path: BUILD, enableInIncognito: true });
    },
    /** Sets the worker's clock ahead, until the worker stops. */
    skipHours: (hours) =>
      worker.evaluate((ms) => {
        const { now } = Date;
        Date.now = () => now() + ms;
      }, hours * 3_600_000),
    ringAlarm: () => worker.evaluate(() => chrome.alarms.onAlarm.dispatch({ name: 'jobs' })),
    inContentScript,
    asContentScript: (page, message) => inContentScript(page, (each) => chrome.runtime.sendMessage(each), message),
  };
}

export async function startLoupe(launch) {
  const profile = mkdtempSync(join(tmpdir(), 'loupe-'));
  const loupe = { errors: [] };
  async function start(more) {
    const args = ['--remote-debugging-port=0', ...(launch.args ?? [])];
    const started = await startExtension({ profile, viewport: VIEWPORT, ...launch, args, ...more });
    started.context.on('weberror', (error) => loupe.errors.push(error.error().stack));
    Object.assign(loupe, started, { connections: [], foundPages: [] });
    Object.assign(loupe, controls(loupe, profile));
  }
  await start();
  async function startAgain() {
    const { openedOptionsItself } = loupe;
    await start({ isRestart: true });
    loupe.openedOptionsItself = openedOptionsItself;
  }
  loupe.restart = () => loupe.context.close().then(startAgain);
  /** Has the browser read the extension's folder again. A restart alone would keep the old worker's script. */
  loupe.update = async () => {
    const session = await loupe.context.browser().newBrowserCDPSession();
    await session.send('Extensions.loadUnpacked', { path: launch.extension });
    await loupe.restart();
  };
  loupe.kill = async () => {
    loupe.isAltered = true;
    const session = await loupe.context.browser().newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const closed = loupe.context.waitForEvent('close');
    process.kill(processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
    await closed;
    await startAgain();
  };
  loupe.discard = async () => {
    await loupe.context.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  };
  return loupe;
}

/** Makes a browser as it is after an install. A new worker has the true clock, and none of a test's patches. */
export async function reset(loupe) {
  const { context, optionsPage, home } = loupe;
  await Promise.all(loupe.foundPages.splice(0).map((page) => page.close()));
  await Promise.all(loupe.connections.splice(0).map((connection) => connection.close()));
  await Promise.all(context.pages().map((page) => page === optionsPage || page.close()));
  await context.clearPermissions();
  await optionsPage.emulateMedia({ colorScheme: 'light', forcedColors: 'none' });
  await optionsPage.setViewportSize(VIEWPORT);
  // A page with no script, which cannot wake the worker.
  if (!optionsPage.url().endsWith('/manifest.json')) await optionsPage.goto(`${home}/manifest.json`);
  await loupe.stopWorker();
  await loupe.ask({ type: 'erase' });
  return loupe;
}
