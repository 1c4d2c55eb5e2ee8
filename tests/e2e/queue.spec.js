// Working a queue of alerts in a page, with the pointer and with single keys.
import { packageOf } from '../stand-in/feeds.js';
import { stixIndicator } from '../stand-in/packages.js';
import { cardIn, cardsIn, hover, more, noCardIn, press } from './support/cards.js';
import { importIn } from './support/feeds.js';
import { expect, longEnough, test } from './support/fixtures.js';
import { clipboardOf, reopened, valuesIn } from './support/lists.js';
import { markedTexts, marksIn, pointAt, pointOf, toneOf } from './support/marks.js';

test.use({ usesOptions: false });

const learn = (loupe, value) => loupe.ask({ type: 'look-up', indicator: { type: 'domain', value }, action: 'click' });
const peersIn = (page) => page.locator('td:nth-child(3)').allTextContents();
const refanged = (text) => text.replaceAll('[.]', '.');

async function focusedCard(page, name) {
  await expect
    .poll(() => cardsIn(page), { intervals: [30, 50, 100] })
    .toMatchObject([{ name, hasFocus: true, isBusy: false }]);
  return cardIn(page);
}

test('down a column each row gets its own small card, which leaves the column free to click', async ({ loupe }) => {
  const page = await loupe.visit('queue.html');
  const peers = (await peersIn(page)).slice(0, 8);
  for (const peer of peers) {
    const { x, y } = await pointOf(page, peer);
    await page.mouse.move(x, y, { steps: 4 });
    await expect.poll(() => cardsIn(page)).toMatchObject([{ name: refanged(peer), isBusy: false }]);
    const [{ box, isScrolled }, marks] = [await cardIn(page), await marksIn(page)];
    expect([box.height <= 240, isScrolled], `${peer}: ${box.height} px`).toEqual([true, false]);
    const beside = marks.filter((mark) => mark.box.bottom > box.top && mark.box.top < box.bottom);
    expect(box.left).toBeGreaterThan(Math.max(...beside.map((mark) => mark.box.right)));
  }
  await hover(page, peers[0]);
  const below = await pointOf(page, peers[3]);
  await page.mouse.click(below.x, below.y);
  expect((await page.evaluate(() => heard)).at(-1)).toBe('row 3');

  // The way from a short value to its card leads past the longer ones, and may be slow.
  const { box } = await hover(page, peers[0]);
  const { y } = await pointOf(page, peers[0]);
  await page.mouse.move(box.left - 20, y, { steps: 5 });
  await longEnough();
  expect(await cardsIn(page)).toHaveLength(1);
});

test('in prose the card opens below, and it takes the theme of the page, not of the system', async ({
  loupe,
  site,
}) => {
  const words = 'The laptop had been quiet for a week, and nobody had looked at its traffic in that time. '.repeat(3);
  const prose = `<p style="width:600px">${words} It called 203.0.113.44 at night. ${words}`;
  const pages = [
    ['light', 'dark', 'background:oklch(20% 0.02 260);color:#eee'],
    ['dark', 'light', ''],
    ['light', 'dark', 'background:linear-gradient(#000,#123);color:#eee'],
  ];
  for (const [colorScheme, theme, style] of pages) {
    const page = await loupe.open(site.serve(`<!doctype html><body style="${style}">${prose}`));
    await page.emulateMedia({ colorScheme });
    const card = await hover(page, '203.0.113.44');
    const [{ box }] = await marksIn(page);
    expect([card.theme, card.box.top > box.bottom, Math.abs(card.box.left - box.left) < 2]).toEqual([
      theme,
      true,
      true,
    ]);
  }
});

test('forty alerts go from verdict to ticket text in two presses each, which the page never hears', async ({
  loupe,
}) => {
  const page = await loupe.visit('queue.html');
  const clipboard = await loupe.open('/workbench.html#/history');
  await page.bringToFront();
  const peers = await peersIn(page);
  await pointOf(page, peers[0]);
  let presses = 1;
  const key = (name) => (presses++, page.keyboard.press(name));
  await loupe.shortcut(page, 'next-mark');
  for (const [at, peer] of peers.entries()) {
    if (at) await key('j');
    const { verdict } = await focusedCard(page, refanged(peer));
    // Past the hover limit of 30 too.
    expect(verdict).not.toBe('Not checked');
    expect((await marksIn(page)).find(({ text }) => text === peer).box.top).toBeGreaterThan(90);
    await key('t');
    await cardIn(page, 'Copied as rich text');
  }
  expect(presses).toBe(80);
  expect(await page.evaluate(() => heard)).toEqual([]);
  expect((await clipboardOf(clipboard)).text).toContain('192[.]0[.]2[.]139');

  // On the way back the fixed header is in the way.
  await page.bringToFront();
  for (const peer of peers.slice(0, -1).toReversed()) {
    await page.keyboard.press('k');
    await focusedCard(page, refanged(peer));
    expect((await marksIn(page)).find(({ text }) => text === peer).box.top).toBeGreaterThan(90);
  }
});

test('keys that come faster than the cards act on the right value, and values stepped past cost nothing', async ({
  loupe,
  service,
}) => {
  const page = await loupe.visit('queue.html');
  await pointOf(page, '203.0.113.44');
  await loupe.shortcut(page, 'next-mark');
  await focusedCard(page, '203.0.113.44');
  await page.keyboard.type('jjjt');
  await cardIn(page, 'Copied as rich text');
  expect(service.calls().at(-1)).toBe('/v2/ip/query 203.0.113.77');
  expect(service.calls().length).toBeLessThan(4);
  expect(await page.evaluate(() => heard)).toEqual([]);
  const { text } = await clipboardOf(await loupe.open('/workbench.html#/history'));
  expect(text).toContain('Malicious (inbound only): 203[.]0[.]113[.]77');
});

test('stepping starts from the chosen row, and single keys find threats, copy, add and report', async ({
  loupe,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'console');
  for (const value of ['203.0.113.44', 'login.example.net']) await learn(loupe, value);
  const page = await loupe.visit('queue.html');
  await pointOf(page, '192.0.2.110');
  await page.locator('tr').nth(10).focus();
  await loupe.shortcut(page, 'next-mark');
  await focusedCard(page, '192.0.2.110');
  await page.keyboard.press('Escape');
  await noCardIn(page);
  await expect(page.locator('tr').nth(10)).toBeFocused();
  await loupe.shortcut(page, 'next-mark');
  await focusedCard(page, '192.0.2.111');

  await page.keyboard.press('?');
  await cardIn(page, 'M Next threat');
  await page.keyboard.press('m');
  await focusedCard(page, 'login.example.net');
  await page.keyboard.press('m');
  await focusedCard(page, '203.0.113.44');
  await page.keyboard.press('a');
  await cardIn(page, 'Added to your list');
  await page.keyboard.press('d');
  await cardIn(page, 'Copied, defanged');
  const [report] = await Promise.all([loupe.context.waitForEvent('page'), page.keyboard.press('r')]);
  await expect(report).toHaveTitle('203.0.113.44 · Lookup · IOC Loupe');
  expect((await clipboardOf(report)).text).toBe('203[.]0[.]113[.]44');
  const list = await reopened(loupe, /Gathered/);
  await expect.poll(() => valuesIn(list)).toEqual(['203.0.113.44']);
});

test('a card’s menus work from the keyboard, and Escape closes a menu before the card', async ({ loupe }) => {
  const page = await loupe.visit('queue.html');
  await pointOf(page, '203.0.113.44');
  await loupe.shortcut(page, 'next-mark');
  await focusedCard(page, '203.0.113.44');
  for (const name of ['Tab', 'Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(name);
  await cardIn(page, 'Copy defanged');
  await page.keyboard.press('Escape');
  await expect.poll(async () => (await cardIn(page)).text).not.toContain('Copy defanged');
  await page.keyboard.press('Space');
  await cardIn(page, 'Copy defanged');
  for (const name of ['ArrowDown', 'Enter']) await page.keyboard.press(name);
  await cardIn(page, 'Copied, defanged');
  expect((await more(page)).text).toContain('Refresh');
  await press(page, 'Close');
  await noCardIn(page);
});

test('stepping follows a virtual table row by row, though it reuses its rows', async ({ loupe, site }) => {
  await loupe.change({ hoverLooksUp: false });
  await loupe.setLevel(site.origin(), 'console');
  const page = await loupe.visit('virtual.html');
  await pointOf(page, 'host-0.example.com');
  await loupe.shortcut(page, 'next-mark');
  for (let at = 0; at < 45; at++) {
    if (at) await page.keyboard.press('j');
    await focusedCard(page, `host-${at}.example.com`);
  }
});

test('internal values have no mark unless something is known, and only a Console site learns the own ones', async ({
  loupe,
  site,
}) => {
  await loupe.change({ ownDomains: ['corp.example.com'], ownNetworks: ['198.51.100.0/24'] });
  const values = [
    '10.20.4.17',
    'http://192.168.1.1/admin',
    'fe80::1:2',
    'wiki.corp.example.com',
    '198.51.100.7',
    '192.0.2.1',
  ];
  const page = await loupe.list(...values.map((value) => `<span>${value}</span>`));
  await expect.poll(() => markedTexts(page)).toEqual(values.slice(3));
  const { x, y, width, height } = await page.getByText(values[0]).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await longEnough();
  expect(await cardsIn(page)).toEqual([]);
  await page.mouse.click(x + width / 2, y + height / 2, { button: 'right' });
  await loupe.menu(page, 'page');
  expect(await cardIn(page, 'a private address')).toMatchObject({ name: values[0], verdict: 'Not sent' });

  await loupe.setLevel(site.origin(), 'console');
  await expect.poll(() => markedTexts(page)).toEqual(['192.0.2.1']);
  await importIn(
    await loupe.open('/workbench.html#/feeds'),
    'team.zip',
    packageOf([stixIndicator('10.20.4.17', { labels: ['c2'] })]),
  );
  await page.bringToFront();
  await expect.poll(() => toneOf(page, '10.20.4.17')).toBe('malicious');
  await pointAt(page, '10.20.4.17');
  await cardIn(page, 'Malicious');

  await (await loupe.options()).getByLabel('Mark internal values too').check();
  await page.bringToFront();
  await expect.poll(() => markedTexts(page)).toEqual(values);
});
