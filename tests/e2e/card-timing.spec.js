// When a card comes: never before the hover delay is over, and once, however slow the page or the worker is.
import { cardIn, cardsIn, hover } from './support/cards.js';
import { expect, longEnough, test } from './support/fixtures.js';
import { pointAt, toneOf } from './support/marks.js';

test.use({ usesOptions: false });

const [CACHED, UNCACHED] = ['203.0.113.44', '203.0.113.77'];
/** The longest that can be set. */
const DELAY_MS = 3000;

const learn = (loupe, value) => loupe.ask({ type: 'look-up', indicator: { type: 'ipv4', value }, action: 'click' });

test('during the hover delay nothing is added to the page or asked, also for a cached value', async ({ loupe }) => {
  await learn(loupe, CACHED);
  await loupe.change({ hoverDelayMs: DELAY_MS });
  const page = await loupe.list(CACHED, '<i></i>'.repeat(4000));
  await loupe.worker.evaluate(() => {
    globalThis.heard = [];
    chrome.runtime.onMessage.addListener(({ type, action }) => void heard.push(action ?? type));
  });
  const heard = () => loupe.worker.evaluate(() => globalThis.heard);
  await pointAt(page, CACHED);
  await expect.poll(heard, { intervals: [50] }).toContain('wake');
  await longEnough(300);
  expect(await page.locator('html > *').count()).toBe(2);
  await cardIn(page, 'Malicious');
  expect((await heard()).filter((each) => each === 'known' || each === 'hover')).toEqual(['hover']);
});

test('a huge frame shows its cached card, by itself or through the top frame', async ({ loupe, site }) => {
  await learn(loupe, CACHED);
  const inner = site.serve(`<!doctype html><div>${CACHED}</div><div>${'<i></i>'.repeat(4000)}</div>`);
  const frames = [50, 500].map((height) => `<iframe src="${inner}" width="700" height="${height}"></iframe>`);
  const page = await loupe.list(...frames);
  for (const frame of page.mainFrame().childFrames()) {
    const card = await hover(frame, CACHED);
    expect([card.verdict, card.isScrolled]).toEqual(['Malicious', false]);
    expect(await cardsIn(page)).toHaveLength(1);
  }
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
  expect(await cardsIn(page)).toHaveLength(1);
});

test('a slow worker does not have an earlier card replace a later one', async ({ loupe }) => {
  const page = await loupe.list(CACHED, UNCACHED);
  await expect.poll(() => toneOf(page, CACHED)).toBe('found');
  const answer = await slowWorker(loupe);
  await loupe.shortcut(page, 'next-mark');
  await expect.poll(() => loupe.worker.evaluate(() => globalThis.injections)).toBe(1);
  await hover(page, UNCACHED);
  await answer();
  expect(await cardsIn(page)).toMatchObject([{ name: UNCACHED }]);
});
