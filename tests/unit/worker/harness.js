// Runs the real worker outside the browser: with a fake IndexedDB, a fake clock, and the stand-in service over HTTP.
//
//   test('…', async ({ worker, service }) => { await worker.lookUp('203.0.113.44'); await worker.advance(HOUR); … })
//
// Time stands still until a test moves it. The worker starts connected with a premium key, unless `test.override({ key })`
// names another or `null`.
import 'fake-indexeddb/auto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { clear, createStore, keys } from 'idb-keyval';
import { test as base, inject, vi } from 'vitest';
import { readIndicators } from '@/lib/finder';
import { KEYS, startService } from '../../stand-in/service.js';
import { createContext } from './support/context.js';
import { createBrowser, HOME } from './support/fake-browser.js';
import { uploaderWindow } from './support/uploader-window.js';

export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

const START = Date.UTC(2031, 2, 10, 9, 30);
const realNow = Date.now;
/** A worker that is still busy after this much real time is taken to be in a loop. */
const LONGEST_WAIT_MS = 20_000;
const QUIET_TURNS = 4;

export function indicatorOf(text) {
  const [{ type, value, port }] = readIndicators(text);
  return port === undefined ? { type, value } : { type, value, port };
}

/** Holds back one of the stand-in's answers: `service.script({ until })`, and later `open()`. */
export function gate() {
  let open;
  return { until: new Promise((resolve) => (open = resolve)), open: () => open() };
}

/** Waits in real time, with the worker's clock standing still. */
export async function until(isTrue, what = String(isTrue)) {
  const start = realNow();
  while (!(await isTrue())) {
    if (realNow() - start > LONGEST_WAIT_MS) throw new Error(`Waited in vain for: ${what}`);
    await nextTurn();
  }
}

function startWorker(scripts) {
  const channels = new Set();
  let [running, uploader] = [];

  function wake() {
    if (running) return;
    running = createContext({ channels, onTransaction: (...details) => worker.onTransaction?.(...details) });
    running.run(scripts.worker, { browser: browser.apiFor(running) });
  }
  const documents = {
    address: () => uploader?.url,
    open(url) {
      uploader = Object.assign(createContext({ channels }), { url });
      const runtime = { sendMessage: (message) => send(message, { url, origin: HOME }) };
      uploader.run(scripts.uploader, { ...uploaderWindow(url, uploader), browser: { runtime } });
    },
    close: () => (uploader = void uploader?.stop()),
  };
  const browser = createBrowser({ wake, documents });

  function send(message, sender) {
    return new Promise((resolve) => {
      const respond = (reply) => resolve(JSON.parse(JSON.stringify(reply)));
      browser.emit('runtime.onMessage', JSON.parse(JSON.stringify(message)), { id: 'loupe', ...sender }, respond);
      running.onStop(() => resolve({ error: 'The worker was stopped.' }));
    });
  }
  async function ask(message, sender = { url: `${HOME}/workbench.html`, origin: HOME }) {
    const reply = await send(message, sender);
    if ('error' in reply) throw new Error(reply.error);
    return reply.value;
  }

  /** Waits until the worker has nothing to do but wait for a timer. Use `until` while the stand-in holds an answer back. */
  async function settle() {
    let quiet = 0;
    await until(() => {
      quiet = running?.waiting || uploader?.waiting ? 0 : quiet + 1;
      // Long work pauses now and then with a timer of no length.
      if (!quiet) vi.advanceTimersByTime(0);
      return quiet > QUIET_TURNS;
    }, 'the worker to come to rest');
  }

  const worker = {
    browser,
    /** Set this to hear of each transaction as it begins, with the database's name and the mode. It may throw, or stop the worker. */
    onTransaction: undefined,
    settle,
    /** Sends a message as one of the extension's own pages. */
    ask,
    lookUp: (text, action = 'click') => ask({ type: 'look-up', indicator: indicatorOf(text), action }),
    connect: (service, key) => ask({ type: 'connect', address: service.address, key }),
    change: (changes) => ask({ type: 'change-settings', changes }),
    setLevel: (origin, level) => ask({ type: 'set-site', rule: { origin, level, subdomains: false } }),
    async setPolicy(policy) {
      await browser.storage.managed.clear();
      await browser.storage.managed.set(policy);
      browser.emit('storage.onChanged', {}, 'managed');
      await settle();
    },
    /** A frame with the content script. `answer` replies to what the worker tells it, and `told` lists that. */
    frame(url, { tabId = 1, frameId = 0, tabUrl = url, isPrivate = false, answer = () => undefined } = {}) {
      const told = [];
      browser.frames.set(`${tabId} ${frameId}`, (command) => (told.push(command), answer(command)));
      const sender = {
        url,
        origin: new URL(url).origin,
        frameId,
        tab: { id: tabId, url: tabUrl, incognito: isPrivate },
      };
      return {
        told,
        ask: (message) => ask(message, sender),
        lookUp: (text, action = 'hover') => ask({ type: 'look-up', indicator: indicatorOf(text), action }, sender),
        remove: () => browser.frames.delete(`${tabId} ${frameId}`),
      };
    },
    /** Hands over a file as the popup does, and gives its id. */
    async addFile(name, content) {
      const file = new File([content], name);
      const id = await ask({ type: 'add-file', name, size: file.size });
      const { BroadcastChannel } = createContext({ channels }).globals;
      // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A channel has no target origin.
      new BroadcastChannel('files').postMessage({ type: 'file', id, file });
      await settle();
      return id;
    },
    /** Lets time pass, with each timer and alarm firing in its turn. */
    async advance(ms) {
      const end = { isReached: false };
      setTimeout(() => (end.isReached = true), ms);
      for (await settle(); !end.isReached; await settle()) vi.advanceTimersToNextTimer();
    },
    /** Sets the clock ahead or back at once, as when the machine has slept. An alarm that is overdue then rings. */
    async jump(ms) {
      vi.setSystemTime(Date.now() + ms);
      browser.alarms.rearm();
      await worker.advance(1);
    },
    /** Stops the worker wherever it is. The next message or alarm starts it again. */
    stop: () => (running = void running?.stop()),
    /** Ends the worker and any upload, as closing the browser does. */
    async quit() {
      worker.stop();
      documents.close();
      await browser.storage.session.clear();
    },
    async restartBrowser() {
      await worker.quit();
      browser.emit('runtime.onStartup');
      await settle();
    },
  };
  return worker;
}

async function clearDatabases() {
  for (const { name } of await indexedDB.databases()) await clear(createStore(name, 'records'));
}

/** The names of the databases that hold any record. */
export async function databasesInUse() {
  const names = (await indexedDB.databases()).map(({ name }) => name);
  const sizes = await Promise.all(names.map(async (name) => (await keys(createStore(name, 'records'))).length));
  return names.filter((_, at) => sizes[at]);
}

export const test = base.extend({
  key: KEYS.premium,
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
  scripts: ({}, use) => use(inject('scripts')),

  // oxlint-disable-next-line no-empty-pattern -- As above.
  service: async ({}, use) => {
    const service = await startService();
    await use(service);
    service.close();
  },

  worker: async ({ key, scripts, service }, use) => {
    const toFake = ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'];
    vi.useFakeTimers({ now: START, toFake });
    const worker = startWorker(scripts);
    if (key) await worker.connect(service, key);
    await worker.settle();
    await use(worker);
    await worker.quit();
    vi.useRealTimers();
    await clearDatabases();
  },
});
