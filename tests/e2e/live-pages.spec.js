import { KEYS } from '../stand-in/service.js';
import { cardIn, cardsIn, hover, noCardIn, press } from './support/cards.js';
import { expect, longEnough, test } from './support/fixtures.js';
import { markedTexts, pointAt, pointOf, toneOf } from './support/marks.js';

test.use({ usesOptions: false });

test('a card stays while the text around its value changes, or the value is drawn anew', async ({ loupe }) => {
  const page = await loupe.visit('live.html');
  const changes = [
    ['192.0.2.53', () => (document.querySelector('span').textContent = '10 s')],
    ['192.0.2.53', () => (document.querySelector('table').innerHTML += '')],
    ['203.0.113.44', () => document.querySelector('pre').firstChild.appendData('a line\n')],
    ['203.0.113.44', () => (document.querySelector('pre').textContent += 'a line\n')],
  ];
  for (const [value, change] of changes) {
    await hover(page, value);
    await page.evaluate(change);
    await longEnough(400);
    expect(await cardsIn(page), String(change)).toHaveLength(1);
  }
});

test('a card closes when another row slides into its place, unless the pointer is in it', async ({ loupe }) => {
  const page = await loupe.visit('live.html');
  const addRow = () =>
    page.locator('tbody').evaluate((rows) => rows.insertAdjacentHTML('afterbegin', '<tr><td>203.0.113.77</td></tr>'));
  await hover(page, '192.0.2.53');
  await addRow();
  await noCardIn(page);
  const { box } = await hover(page, '192.0.2.53');
  await page.mouse.move(box.x + 200, box.y + 60);
  await addRow();
  await longEnough();
  expect(await cardsIn(page)).toHaveLength(1);
});

test('a link is coloured by its worse half, and is never green for the sake of one', async ({ loupe, site }) => {
  await loupe.setLevel(site.origin(), 'console');
  for (const value of ['login.example.net', 'files.example.org', 'beacon.example.org']) {
    await loupe.ask({ type: 'look-up', indicator: { type: 'domain', value }, action: 'click' });
  }
  const page = await loupe.list(
    '<a href="mailto:x@files.example.org">login.example.net</a>',
    '<a href="https://portal.example.com/domain/beacon.example.org">beacon.example.org</a>',
    '<a href="https://portal.example.com/files.example.org">files.example.org</a>',
  );
  await expect.poll(() => toneOf(page, 'login.example.net')).toBe('malicious');
  expect(await toneOf(page, 'files.example.org')).toBe('found');
  await expect.poll(() => loupe.badge(page)).toBe('2');
  expect(
    (await hover(page, 'beacon.example.org', { words: 'leads to another host, portal.example.com' })).verdict,
  ).toBe('Malicious');
});

test('the menu takes a console’s own link for the value in it, and sends no selection that is cut short', async ({
  loupe,
  service,
  site,
}) => {
  const page = await loupe.list('<a href="/ip/7">203.0.113.44</a>');
  await page.getByRole('link').click({ button: 'right' });
  await loupe.menu(page, 'link', { linkUrl: site.url('ip/7') });
  expect((await cardIn(page)).name).toBe('203.0.113.44');
  await loupe.menu(page, 'selection', { selectionText: '203.0.113.4…' });
  await cardIn(page, 'Cut short');
  expect(service.log).toHaveLength(1);
});

test('a small frame’s mark gives its card again, and Escape reaches a card in another frame', async ({ loupe }) => {
  const page = await loupe.visit('frames.html');
  for (const _ of [1, 2]) {
    await pointAt(page.frame('same'), '203.0.113.44');
    await cardIn(page);
    await page.mouse.move(900, 690);
    await noCardIn(page);
  }
  await page.mouse.click(900, 690);
  const roomy = page.frame('roomy');
  await hover(roomy, 'login.example.net', { cardFrom: roomy });
  await page.keyboard.press('Escape');
  await noCardIn(roomy);
});

test('what is covered or out of reach costs nothing, and a clear overlay hides nothing', async ({
  loupe,
  service,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'console');
  await loupe.change({ autoCheck: true });
  const page = await loupe.visit('panes.html');
  expect((await hover(page, '203.0.113.44')).verdict).toBe('Malicious');
  await page.keyboard.press('Escape');
  for (const value of ['203.0.113.44', '192.0.2.53', '203.0.113.44']) {
    await loupe.shortcut(page, 'next-mark');
    await cardIn(page, value);
  }
  await longEnough(2000);
  expect(service.log.map(({ subject }) => subject).toSorted()).toEqual(['192.0.2.53', '203.0.113.44']);
});

test('using a card does not dismiss the page’s pane, and a pinned card outlasts that pane', async ({ loupe }) => {
  const page = await loupe.visit('panes.html');
  await page.getByRole('button', { name: 'Open' }).click();
  await pointOf(page, 'sync.example.net');
  await hover(page, 'sync.example.net');
  await press(page, 'Pin');
  await expect(page.locator('#pane')).toBeVisible();
  await page.locator('#pane').evaluate((pane) => pane.hidePopover());
  await longEnough(300);
  await press(page, 'Close');
  await noCardIn(page);
});

test('a long list that has shrunk to a few tall rows has each value marked once', async ({ loupe }) => {
  const page = await loupe.list(`<section>${'<p>sync.example.net</p>'.repeat(400)}</section>`);
  await pointOf(page, 'sync.example.net');
  await page.locator('section').evaluate((list) => {
    list.innerHTML = 'Seen at 203.0.113.44 today<p style="height:4000px"></p><p>The end</p>';
  });
  await pointOf(page, '203.0.113.44');
  await longEnough();
  expect(await markedTexts(page)).toEqual(['203.0.113.44']);
});

test('a card in which a note is being typed outlasts its value', async ({ loupe }) => {
  const page = await loupe.list('203.0.113.44');
  await hover(page, '203.0.113.44');
  await press(page, 'Team note');
  await cardIn(page, 'A note for your team');
  await page.keyboard.type('Blocked at');
  await page.locator('body > div').evaluate((row) => (row.textContent = '192.0.2.53'));
  await expect.poll(() => markedTexts(page)).toEqual(['192.0.2.53']);
  await page.keyboard.type(' the proxy\n');
  await cardIn(page, 'Saved in your team’s notes');
  expect((await loupe.ask({ type: 'notes', text: '', most: 5 })).rows).toMatchObject([
    { subject: '203.0.113.44', text: 'Blocked at the proxy' },
  ]);
});

test('a step on a page with no mark says what is there, and offers no lookup of a private address', async ({
  loupe,
}) => {
  const page = await loupe.list('10.1.2.3', '192.168.1.1');
  await expect.poll(() => page.evaluate(() => document.adoptedStyleSheets.length)).toBe(1);
  await loupe.shortcut(page, 'next-mark');
  const { text } = await cardIn(page, '2 indicators 10.1.2.3 Not sent 192.168.1.1 Not sent');
  expect(text).not.toContain('Check all');
});

test('with a free key, an address with a port is no failure, and leads to its report', async ({ loupe, service }) => {
  await loupe.connect(service, KEYS.free);
  const card = await hover(await loupe.list('203.0.113.44:8443'), '203.0.113.44:8443');
  expect(card).toMatchObject({
    verdict: 'Malicious',
    text: expect.stringMatching(/Your plan has no compromise check.*Full report/),
  });
  expect(card.text).not.toContain('Try again');
});

test('Escape in a page with nothing to mark closes the card of its frame', async ({ loupe, site }) => {
  const inner = site.serve('<!doctype html><p>203.0.113.44');
  const page = await loupe.open(
    site.serve(`<!doctype html><p>Alerts</p><iframe src="${inner}" width=900 height=500></iframe>`),
  );
  await hover(page.frames()[1], '203.0.113.44');
  expect(await page.evaluate(() => document.adoptedStyleSheets.length)).toBe(0);
  await page.keyboard.press('Escape');
  await noCardIn(page);
});
