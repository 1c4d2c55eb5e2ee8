// Cards that are made during the hover delay, and stay unseen until it is over.
import { cardIn, cardsIn, hover, noCardIn, press } from './support/cards.js';
import { expect, longEnough, test } from './support/fixtures.js';
import { pointAt, pointOf, toneOf } from './support/marks.js';

test.use({ usesOptions: false });

const [CACHED, UNCACHED] = ['203.0.113.44', '203.0.113.77'];
/** The longest that can be set, which leaves two seconds to look at an unseen card. */
const DELAY_MS = 3000;

const learn = (loupe, value) => loupe.ask({ type: 'look-up', indicator: { type: 'ipv4', value }, action: 'click' });
const allCards = (page) => cardsIn(page, { unseenToo: true });

async function hugePage(loupe, service) {
  await learn(loupe, CACHED);
  await loupe.ask({ type: 'clear-history' });
  await loupe.change({ hoverDelayMs: DELAY_MS });
  service.log.length = 0;
  return loupe.list(CACHED, UNCACHED, '<i></i>'.repeat(4000));
}

async function pauseOnCached(page) {
  await page.mouse.move(1, 1);
  await pointAt(page, CACHED);
  await expect
    .poll(() => allCards(page), { intervals: [50] })
    .toMatchObject([{ verdict: 'Malicious', isUnseen: true }]);
}

/** Points at a value, and waits until the frame has told the worker that the pointer pauses there. */
async function pauseOn({ worker }, page, value) {
  await worker.evaluate(() => {
    globalThis.paused = new Promise((resolve) =>
      chrome.runtime.onMessage.addListener(({ type }) => void (type === 'wake' && resolve())),
    );
  });
  await pointAt(page, value);
  await worker.evaluate(() => globalThis.paused);
  await longEnough();
}

const history = async (loupe) => JSON.stringify(await loupe.ask({ type: 'history', text: '', most: 10 }));

test('on a huge page a cached card waits unseen, and counts as a look only when the delay is over', async ({
  loupe,
  service,
}) => {
  const page = await hugePage(loupe, service);
  await pauseOnCached(page);
  expect(await toneOf(page, CACHED)).toBe('found');
  expect(await history(loupe)).not.toContain(CACHED);

  await cardIn(page, 'Malicious');
  await expect.poll(() => toneOf(page, CACHED)).toBe('malicious');
  expect(await history(loupe)).toContain(CACHED);
  expect(await allCards(page)).toHaveLength(1);
  expect(service.log).toEqual([]);
  await page.keyboard.press('Escape');
  await expect.poll(() => allCards(page)).toEqual([]);
});

test('an unseen card goes when the pointer leaves, the page scrolls or its value changes', async ({
  loupe,
  service,
}) => {
  const page = await hugePage(loupe, service);
  await page.addStyleTag({ content: 'body { height: 300vh }' });
  const changes = [
    () => page.mouse.move(600, 400),
    () => page.evaluate(() => scrollBy(0, 22)),
    () => page.getByText(CACHED).evaluate((cell) => (cell.firstChild.data = 'nothing at all')),
  ];
  for (const change of changes) {
    await page.evaluate(() => scrollTo(0, 0));
    await pauseOnCached(page);
    await change();
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    expect(await allCards(page), String(change)).toEqual([]);
  }
  expect(await page.locator('html > *').count()).toBe(2);
  expect(await history(loupe)).not.toContain(CACHED);
});

test('on a huge page a value that is not cached is sent only when the delay is over', async ({ loupe, service }) => {
  const page = await hugePage(loupe, service);
  await pauseOn(loupe, page, UNCACHED);
  // Even an empty host would have the whole page laid out and painted.
  expect(await page.locator('html > *').count()).toBe(2);
  expect(service.log).toEqual([]);
  await cardIn(page, 'Malicious');
  expect(service.calls()).toEqual([`/v2/ip/query ${UNCACHED}`]);
  await page.mouse.move(900, 600);
  await noCardIn(page);
});

test('reading ahead gives a Mark site nothing past its hover limit', async ({ loupe, service }) => {
  const page = await hugePage(loupe, service);
  await loupe.worker.evaluate(async (url) => {
    const [{ id }] = await chrome.tabs.query({ url });
    async function func() {
      for (let at = 1; at <= 30; at++) {
        const indicator = { type: 'ipv4', value: `198.51.100.${at}` };
        await chrome.runtime.sendMessage({ type: 'look-up', indicator, action: 'known' });
      }
    }
    await chrome.scripting.executeScript({ target: { tabId: id }, func });
  }, page.url());
  await pauseOn(loupe, page, CACHED);
  expect(await allCards(page)).toEqual([]);
  expect((await cardIn(page, 'waits for a click')).text).not.toContain('Malicious');
});

test('a huge frame shows its cached card, by itself or through the top frame', async ({ loupe, site }) => {
  await learn(loupe, CACHED);
  const inner = site.serve(`<!doctype html><div>${CACHED}</div><div>${'<i></i>'.repeat(4000)}</div>`);
  const frames = [50, 500].map((height) => `<iframe src="${inner}" width="700" height="${height}"></iframe>`);
  const page = await loupe.list(...frames);
  for (const frame of page.mainFrame().childFrames()) {
    const card = await hover(frame, CACHED);
    expect([card.verdict, card.isScrolled]).toEqual(['Malicious', false]);
    expect(await allCards(page)).toHaveLength(1);
  }
});

test('on an ordinary page a card is read ahead only at the very end of the delay', async ({ loupe, service }) => {
  await learn(loupe, CACHED);
  await loupe.change({ hoverDelayMs: DELAY_MS });
  const page = await loupe.list(CACHED, UNCACHED);
  await loupe.worker.evaluate(() => {
    globalThis.heard = [];
    chrome.runtime.onMessage.addListener(({ type, indicator, action }) => {
      if (type === 'look-up') heard.push(`${action} ${indicator.value}`);
    });
  });
  service.log.length = 0;
  await pauseOn(loupe, page, UNCACHED);
  await hover(page, CACHED, { words: 'Malicious' });
  await expect.poll(() => loupe.worker.evaluate(() => heard)).toEqual([`known ${CACHED}`, `hover ${CACHED}`]);
  expect(service.log).toEqual([]);
});

test('an unseen card takes no pointer, so one that has to cover its own mark still opens', async ({
  loupe,
  service,
}) => {
  const page = await hugePage(loupe, service);
  await page.setViewportSize({ width: 360, height: 200 });
  await pauseOnCached(page);
  const { x, y } = await pointOf(page, CACHED);
  const [{ box }] = await allCards(page);
  expect(x > box.left && x < box.right && y > box.top && y < box.bottom).toBe(true);
  await page.mouse.move(x + 1, y);
  expect(await page.evaluate((at) => document.elementFromPoint(...at).textContent, [x, y])).toBe(CACHED);
  await expect.poll(() => history(loupe)).toContain(CACHED);
  await press(page, 'Close');
  await noCardIn(page);
});

/** Lets the cards' script run in the page, but holds back the worker's word of it until the result is called. */
async function slowWorker({ worker }) {
  await worker.evaluate(() => {
    const { executeScript } = chrome.scripting;
    const held = new Promise((resolve) => (globalThis.answer = resolve));
    globalThis.injections = 0;
    chrome.scripting.executeScript = async (injection) => {
      const results = await executeScript(injection);
      globalThis.injections++;
      return held.then(() => results);
    };
  });
  return () => worker.evaluate(() => globalThis.answer()).then(() => longEnough());
}

test('a slow worker does not have an open card drawn a second time', async ({ loupe }) => {
  await learn(loupe, CACHED);
  await loupe.change({ hoverDelayMs: DELAY_MS });
  const page = await loupe.list(CACHED);
  await expect.poll(() => toneOf(page, CACHED)).toBe('found');
  const answer = await slowWorker(loupe);
  await hover(page, CACHED);
  await answer();
  expect(await allCards(page)).toHaveLength(1);
});

test('a slow worker does not have an earlier card replace a later one', async ({ loupe }) => {
  const page = await loupe.list(CACHED, UNCACHED);
  await expect.poll(() => toneOf(page, CACHED)).toBe('found');
  const answer = await slowWorker(loupe);
  await loupe.shortcut(page, 'next-mark');
  await expect.poll(() => loupe.worker.evaluate(() => globalThis.injections)).toBe(1);
  await hover(page, UNCACHED);
  await answer();
  expect(await allCards(page)).toMatchObject([{ name: UNCACHED }]);
});
