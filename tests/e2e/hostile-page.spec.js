// A page that wants our quota, or to learn what the analyst knows. It is on a Mark site unless a test says otherwise.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/run.js';
import { stixIndicator } from '../stand-in/packages.js';
import { KEYS } from '../stand-in/service.js';
import { cardIn, cardsIn, hover, press } from './support/cards.js';
import { setFeed, settlesAt } from './support/feeds.js';
import { expect, longEnough, test } from './support/fixtures.js';
import { marksIn, pointOf } from './support/marks.js';
import { areasOf, storageOf } from './support/storage.js';

test.use({ usesOptions: false });

const [CACHED, LISTED] = ['203.0.113.44', 'listed.example.com'];
const lookUp = (value, action) => ({ type: 'look-up', indicator: { type: 'domain', value }, action });

async function learnAndList(loupe, service) {
  await loupe.ask(lookUp(CACHED, 'click'));
  service.publish('ioc', 'full', [stixIndicator(LISTED)]);
  await setFeed(loupe, 'ioc', { isOn: true });
  await settlesAt(loupe, 'ioc', { entries: 1 });
  service.log.length = 0;
}

test('without the real pointer a page spends nothing and learns nothing, not even through a Console site’s frame', async ({
  loupe,
  service,
  site,
}) => {
  await learnAndList(loupe, service);
  await loupe.change({ autoCheck: true });
  await loupe.setLevel(site.origin(), 'console');
  const values = `<p>${CACHED}<p>${LISTED}<p><a href="https://new.example.com/x">new.example.com</a>`;
  const page = await loupe.open(
    site.serve(`${values}<iframe name=trusted src="${site.serve(values)}"></iframe>`, { host: 'hostile.test' }),
  );
  await expect.poll(async () => (await marksIn(page.frame('trusted'))).length).toBe(3);

  await page.evaluate(async (id) => {
    for (const element of document.querySelectorAll('p, a')) {
      const { x, y } = element.getBoundingClientRect();
      const at = {
        clientX: x + 9,
        clientY: y + 6,
        bubbles: true,
        composed: true,
        pointerType: 'mouse',
        altKey: true,
        shiftKey: true,
      };
      getSelection().selectAllChildren(element);
      for (const type of ['pointerover', 'pointermove', 'mouseover', 'mousemove', 'contextmenu', 'dblclick'])
        element.dispatchEvent(new PointerEvent(type, at));
      for (const key of ['Alt', 'L', 'ArrowDown']) element.dispatchEvent(new KeyboardEvent('keydown', { ...at, key }));
      const request = { type: 'look-up', indicator: { type: 'domain', value: element.textContent }, action: 'click' };
      postMessage(request, '*');
      window.chrome?.runtime?.sendMessage?.(id, request);
      await new Promise((resolve) => setTimeout(resolve, 350));
    }
    // Scanning is one route away, if a page could open it.
    const route = `chrome-extension://${id}/workbench.html#/lookup/new.example.com`;
    document.body.append(Object.assign(document.createElement('iframe'), { src: route }));
    open(route);
  }, new URL(loupe.home).host);
  await longEnough(1500);

  for (const frame of [page, page.frame('trusted')])
    expect((await marksIn(frame)).map(({ tone }) => tone)).toEqual(['found', 'found', 'found']);
  expect(await cardsIn(page)).toEqual([]);
  expect(await loupe.badge(page)).toBe('');
  expect(service.log).toEqual([]);
});

test('a page that slides values under the real pointer gets 30 answers a minute, known or not', async ({
  loupe,
  service,
}) => {
  await learnAndList(loupe, service);
  const page = await loupe.list('<span>198.51.100.1</span>');
  const { x, y } = await pointOf(page, '198.51.100.1');
  const slide = async (value, turn, words) => {
    await page.locator('span').evaluate((span, text) => (span.textContent = text), value);
    await pointOf(page, value);
    await page.mouse.move(x + (turn % 2) * 14, y);
    await expect.poll(async () => (await cardsIn(page)).at(-1)?.name, { intervals: [50] }).toBe(value);
    return cardIn(page, words);
  };
  for (let turn = 1; turn <= 30; turn++) await slide(`198.51.100.${turn}`, turn);
  for (const [at, value] of [CACHED, LISTED, '198.51.100.99'].entries()) {
    const card = await slide(value, 31 + at, 'waits for a click');
    expect(card.text).not.toMatch(/Malicious|Feed|feed|just now/);
    expect((await marksIn(page)).map(({ tone }) => tone)).toEqual(['found']);
  }
  expect(service.log).toHaveLength(30);
});

test('no click on the card sends a whole URL, wherever the page makes it land', async ({ loupe, service }) => {
  const url = 'https://login.example.net/verify?victim=ann';
  const page = await loupe.list(url);
  await hover(page, url);
  await press(page, 'Pin');
  const pressed = new Set(['Pin', 'Close', 'Copy', 'Add', 'Open in', 'More']);
  const unpressed = async () => (await cardIn(page)).buttons.find(({ name }) => !pressed.has(name))?.name;
  /** Presses the next new button, opening `holder` if there is none, and says whether there was one. */
  async function pressNext(holder) {
    if (!(await unpressed())) await press(page, holder);
    await page.waitForTimeout(50);
    const name = await unpressed();
    if (!name) return false;
    pressed.add(name);
    await press(page, name);
    await page.waitForTimeout(150);
    await page.bringToFront();
    return true;
  }
  for (const holder of ['Open in', 'Copy', 'Add', 'More']) while (await pressNext(holder));
  expect([...pressed]).toEqual(
    expect.arrayContaining(['Scan URL…', 'Refresh', 'VirusTotal', 'Add to list', 'Reports that mention this']),
  );
  await longEnough();
  const tabs = await loupe.worker.evaluate(async () =>
    (await chrome.tabs.query({})).map((tab) => tab.pendingUrl ?? tab.url),
  );
  const left = [
    service.log.map(({ url: asked, body }) => [asked, body]),
    tabs.filter((each) => each.startsWith('http')),
    await loupe.ask({ type: 'sent-log' }),
  ];
  expect(JSON.stringify(left)).toContain('login.example.net');
  expect(JSON.stringify(left)).not.toMatch(/verify|victim/);
  expect([...pressed]).toEqual(expect.arrayContaining(['Clear…', 'Mark as malicious…']));
  expect(await loupe.ask({ type: 'own-notes' }), 'notes made by clicks alone').toEqual([]);
});

test('a taken-over content script can ask for nothing of the screens’, and no answer holds the key or a setting', async ({
  loupe,
  service,
}) => {
  await loupe.change({ ownDomains: ['secret.example.org'], ignored: ['ignored.example.org'] });
  await loupe.ask(lookUp('looked-at.example.org', 'click'));
  const page = await loupe.list('A page');
  const before = await storageOf(loupe);

  const folder = join(root, 'lib/worker/messages');
  const table = readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('');
  const forbidden = [...table.matchAll(/([\w-]+)'?: screen\(/g)].map(([, type]) => type);
  expect(forbidden).toEqual(
    expect.arrayContaining(['status', 'connect', 'history', 'scan', 'erase', 'sent-log', 'feeds']),
  );
  const fields = {
    id: 'x',
    text: '',
    most: 9,
    key: '',
    token: '',
    address: service.address,
    changes: { ownDomains: [] },
    url: 'https://a.example.com/',
    again: true,
    search: {},
    tabId: 1,
  };
  const refusals = await loupe.inContentScript(
    page,
    (all) => Promise.all(all.map((each) => chrome.runtime.sendMessage(each))),
    forbidden.map((type) => ({ type, ...fields })),
  );
  expect(refusals).toEqual(forbidden.map(() => ({ error: 'A page may not ask this.' })));

  const reach = await loupe.inContentScript(page, async () => ({
    databases: await indexedDB.databases(),
    areas: await Promise.all(
      ['local', 'sync', 'managed', 'session'].map((area) =>
        chrome.storage[area].get().then(
          () => area,
          () => null,
        ),
      ),
    ),
  }));
  expect(reach).toEqual({ databases: [], areas: [null, null, null, null] });
  expect(await storageOf(loupe)).toEqual(before);

  await loupe.inContentScript(
    page,
    () => void chrome.runtime.onMessage.addListener((message) => void (globalThis.heard ??= []).push(message)),
  );
  await loupe.connect(service, KEYS.older);
  service.script({ status: 400, msg: `Invalid parameter: apikey=${KEYS.older}` });
  const answers = [await loupe.asContentScript(page, { type: 'greet' })];
  for (const value of ['192.0.2.7', CACHED]) answers.push(await loupe.asContentScript(page, lookUp(value, 'click')));
  await longEnough(200);
  const heard = await loupe.inContentScript(page, () => globalThis.heard);
  expect(heard.length).toBeGreaterThan(0);
  expect(JSON.stringify([answers, heard])).not.toMatch(/stand-in-\w+-key|secret\.example|ignored\.example|looked-at/);
});

test('whatever is done in a private window, nothing on disk changes', async ({ loupe, service, site }) => {
  await loupe.allowInPrivate();
  const options = (loupe.optionsPage = await loupe.open('/options.html'));
  const ask = (message) => options.evaluate((each) => chrome.runtime.sendMessage(each), message);
  await ask({ type: 'status' });
  await longEnough();
  const before = await storageOf(loupe);
  const pending = '888428d6444bfc40ac936b039431babedc24775680659c87bc38e89ac19303c2';
  const url = site.serve(`<p style="margin:30px">${CACHED}<p style="margin:330px 30px">${pending}`);
  const { id } = await options.evaluate((address) => chrome.windows.create({ url: address, incognito: true }), url);
  const page = await loupe.findPage((address) => address === url);

  expect((await hover(page, pending)).verdict).toBe('Analysing');
  await hover(page, CACHED);
  await press(page, 'Add to list');
  await cardIn(page, 'private window');
  for (const name of ['Watch', 'Clear…', 'Refresh', 'Check for compromise', 'Ignore', 'Open in', 'VirusTotal']) {
    await press(page, name);
    // What a button brings can move the next one.
    await longEnough(400);
    await expect.poll(async () => (await cardsIn(page)).some(({ isBusy }) => isBusy)).toBe(false);
  }
  const note = { type: 'add-note', indicator: { type: 'ipv4', value: CACHED }, text: 'Seen', isMalicious: true };
  expect(await ask({ ...note, private: true })).toHaveProperty('error');
  await ask({ type: 'search-reports', search: { query: CACHED }, private: true });
  expect(await ask({ type: 'add-file', name: 'a.exe', size: 1, private: true })).toHaveProperty('error');
  await expect.poll(() => service.log.filter(({ subject }) => subject === pending).length).toBeGreaterThan(1);
  expect(await storageOf(loupe)).toEqual(before);

  await options.evaluate((windowId) => chrome.windows.remove(windowId), id);
  await expect.poll(async () => JSON.stringify(await areasOf(loupe))).not.toMatch(/203\.0\.113\.44|888428d6/);
  expect(await storageOf(loupe)).toEqual(before);
});
