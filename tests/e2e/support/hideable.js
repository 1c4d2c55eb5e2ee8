// Playwright keeps every page that it drives visible, so a hidden tab needs a browser driven by the bare protocol.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { findBrowser } from '../../../scripts/find-browser.js';
import { BUILD, LOOPBACK_ONLY, QUIET } from '../../../scripts/launch.js';

/** Speaks the DevTools protocol over the browser's pipes: JSON messages, each ended by a NUL. */
function connect({ stdio: [, , , input, output] }) {
  const messages = new EventEmitter();
  let [rest, lastId] = ['', 0];
  output.setEncoding('utf8').on('data', (chunk) => {
    const whole = (rest + chunk).split('\0');
    rest = whole.pop();
    for (const message of whole.map((text) => JSON.parse(text)))
      messages.emit(message.method ?? `reply ${message.id}`, message.params ?? message);
  });
  async function send(method, params, sessionId) {
    input.write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
    const [{ result, error }] = await once(messages, `reply ${lastId}`);
    if (error) throw new Error(error.message);
    return result;
  }
  return Object.assign(messages, { send });
}

/** As much of a Playwright page as the tests and the benchmark use. */
async function attach(browser, targetId) {
  const { sessionId } = await browser.send('Target.attachToTarget', { targetId, flatten: true });
  const send = (method, params) => browser.send(method, params, sessionId);
  const session = {
    send,
    on: browser.on.bind(browser),
    once: browser.once.bind(browser),
    detach: () => browser.removeAllListeners('Tracing.dataCollected'),
  };
  async function evaluate(work, argument) {
    const expression = `(${work})(${JSON.stringify(argument)})`;
    return (await send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true })).result.value;
  }
  return { evaluate, bringToFront: () => send('Page.bringToFront'), context: () => ({ newCDPSession: () => session }) };
}

/** Opens a page as a Console site. */
export async function openHideable(url) {
  const profile = mkdtempSync(join(tmpdir(), 'loupe-'));
  const own = [
    '--headless',
    '--disable-gpu',
    '--remote-debugging-pipe',
    '--enable-unsafe-extension-debugging',
    `--user-data-dir=${profile}`,
  ];
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const child = spawn(await findBrowser(), [...own, ...sandbox, ...QUIET, ...LOOPBACK_ONLY, 'about:blank'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  const browser = connect(child);
  await browser.send('Extensions.loadUnpacked', { path: BUILD });
  const findOptions = async () =>
    (await browser.send('Target.getTargets')).targetInfos.find(({ title }) => title === 'IOC Loupe settings');
  await expect.poll(findOptions, { timeout: 30_000 }).toBeDefined();
  const options = await attach(browser, (await findOptions()).targetId);
  const rule = { origin: new URL(url).origin, subdomains: false, level: 'console' };
  await options.evaluate((request) => chrome.runtime.sendMessage(request), { type: 'set-site', rule });

  const page = await attach(browser, (await browser.send('Target.createTarget', { url })).targetId);
  await expect
    .poll(() => page.evaluate(() => location.href + document.readyState).catch(String))
    .toBe(`${url}complete`);
  return {
    page,
    async hide() {
      await options.bringToFront();
      await expect.poll(() => page.evaluate(() => document.hidden)).toBe(true);
    },
    async close() {
      const exited = once(child, 'exit');
      void browser.send('Browser.close');
      await exited;
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
