import { cardIn, cardsIn, hover, press } from './support/cards.js';
import { expect, longEnough, select, test } from './support/fixtures.js';
import { openHideable } from './support/hideable.js';
import { markedTexts, pointOf, toneOf } from './support/marks.js';

test.use({ usesOptions: false });

const marksAre = (page, texts) => expect.poll(() => markedTexts(page)).toEqual(texts);

test('fields and editors are left alone while they can be typed in, and right-click works there', async ({ loupe }) => {
  const page = await loupe.visit('editors.html');
  await marksAre(page, ['sync.example.net', '192.0.2.53']);
  await page.locator('#query .cm-content').click();
  await page.keyboard.press('ControlOrMeta+A');
  await loupe.menu(page, 'selection', { selectionText: 'dest_ip = 203.0.113.44' });
  expect((await cardIn(page)).verdict).toBe('Malicious');
  await page.keyboard.press('Escape');
  await page.keyboard.type('src = 203.0.113.77');
  await expect(page.locator('#query .cm-content')).toHaveText('src = 203.0.113.77');

  await page.locator('#note').evaluate((note) => (note.contentEditable = 'false'));
  await marksAre(page, ['198.51.100.4', 'sync.example.net', '192.0.2.53']);
  await page.locator('#note').evaluate((note) => (note.contentEditable = 'true'));
  await marksAre(page, ['sync.example.net', '192.0.2.53']);
});

test('hidden text and the site’s own host are neither marked nor listed, until the text is shown', async ({
  loupe,
}) => {
  const page = await loupe.visit('hidden.html');
  await marksAre(page, ['192.0.2.53']);
  const popup = await loupe.popup(page);
  await expect(popup.getByRole('heading', { name: 'On this page: 1' })).toBeVisible();
  await popup.close();

  await page.getByText('More').click();
  await page.getByRole('checkbox').check();
  await page.locator('#drawer').evaluate((drawer) => (drawer.style.height = 'auto'));
  await marksAre(page, ['192.0.2.53', '198.51.100.5', '198.51.100.6', '198.51.100.7']);
});

test('a page’s own MutationObserver sees nothing from marking or colouring', async ({ loupe, site }) => {
  await loupe.setLevel(site.origin(), 'console');
  const page = await loupe.visit('untouched.html');
  await marksAre(page, ['203.0.113.44', 'sync.example.net']);
  await loupe.ask({ type: 'look-up', indicator: { type: 'ipv4', value: '203.0.113.44' }, action: 'click' });
  await expect.poll(() => toneOf(page, '203.0.113.44')).toBe('malicious');
  await loupe.setLevel(site.origin(), 'off');
  await marksAre(page, []);
  expect(await page.evaluate(() => heard)).toEqual([]);
});

test('the page keeps its clicks, selection, tooltips, copying and find', async ({ loupe }) => {
  const page = await loupe.visit('untouched.html');
  const { x, y } = await pointOf(page, '203.0.113.44');
  await page.mouse.click(x, y);
  expect(await page.evaluate(() => heard.splice(0))).toEqual(['click value']);

  const selected = await select(page.locator('#row'));
  await hover(page, '203.0.113.44');
  expect(
    await page.evaluate(([left, top]) => document.elementFromPoint(left, top).closest('[title]').title, [x, y]),
  ).toBe("The page's tooltip");
  await press(page, 'Refresh');
  await cardIn(page);
  await page.keyboard.press('Escape');
  expect(await page.evaluate(() => [String(getSelection()), heard])).toEqual([selected, ['childList', 'childList']]);

  await page.keyboard.press('ControlOrMeta+C');
  await page.locator('textarea').focus();
  await page.keyboard.press('ControlOrMeta+V');
  await expect(page.locator('textarea')).toHaveValue('Beacon to 203.0.113.44 from sync.example.net');
  expect(await page.evaluate(() => window.find('to 203.0.113.44 from', false, false, true))).toBe(true);
});

test('a printed page has no marks and no card', async ({ loupe, site }) => {
  const page = await loupe.visit('untouched.html');
  await hover(page, '203.0.113.44');
  await press(page, 'Pin');
  await page.emulateMedia({ media: 'print' });
  expect(await cardsIn(page)).toEqual([]);
  const printed = await page.screenshot();
  await loupe.setLevel(site.origin(), 'off');
  const bare = await loupe.visit('untouched.html');
  await bare.emulateMedia({ media: 'print' });
  expect(printed.equals(await bare.screenshot())).toBe(true);
});

test('marks can be turned off by type, and a value can be ignored and marked again', async ({ loupe, site }) => {
  await loupe.setLevel(site.origin(), 'console');
  const page = await loupe.list(
    '203.0.113.44',
    'sync.example.net',
    'https://sync.example.net/a',
    '<a href="https://files.example.org/">Guide</a>',
  );
  await marksAre(page, ['203.0.113.44', 'sync.example.net', 'https://sync.example.net/a', 'Guide']);
  for (const kind of ['IP addresses', 'Links to other sites'])
    await (await loupe.options()).getByLabel(kind, { exact: true }).uncheck();
  await marksAre(page, ['sync.example.net', 'https://sync.example.net/a']);

  await hover(page, 'sync.example.net');
  const opened = loupe.context.waitForEvent('page');
  await press(page, 'Ignore…');
  const options = await opened;
  await longEnough();
  expect((await loupe.ask({ type: 'status' })).settings.ignored).toEqual([]);
  await options.getByRole('button', { name: 'Stop marking it' }).click();
  await marksAre(page, []);
  await options.getByRole('button', { name: 'Mark sync.example.net again' }).click();
  await marksAre(page, ['sync.example.net', 'https://sync.example.net/a']);
});

test('an Off site finds no trace of the extension', async ({ loupe }) => {
  await loupe.change({ defaultLevel: 'off' });
  const page = await loupe.visit('untouched.html');
  await page.locator('#value').hover();
  await longEnough();
  const traces = await page.evaluate(async (home) => {
    const { textDecorationLine } = getComputedStyle(document.body, '::highlight(loupe-found)');
    const fetched = await fetch(`${home}/cards.js`).then(
      () => true,
      () => false,
    );
    return [CSS.highlights.size, document.adoptedStyleSheets.length, textDecorationLine, fetched, heard];
  }, loupe.home);
  expect(traces).toEqual([0, 0, 'none', false, []]);
});

test('a hidden tab is not read until it is shown again', async ({ site }) => {
  const { page, hide, close } = await openHideable(site.url('rows.html#1'));
  await expect.poll(() => markedTexts(page)).toContain('host-0.example.com');
  await hide();
  await page.evaluate(() => addRows(1));
  await longEnough();
  expect(await markedTexts(page)).not.toContain('host-1.example.com');
  await page.bringToFront();
  await expect.poll(() => markedTexts(page)).toContain('host-1.example.com');
  await close();
});

test('a page with nothing to mark gets no marking script until a counter turns into a value', async ({ loupe }) => {
  const page = await loupe.list('<b>3 events</b>', '<span>No sender</span>');
  const write = (selector, text) => page.locator(selector).evaluate((cell, to) => (cell.firstChild.data = to), text);
  await write('b', '4 events');
  await longEnough(300);
  expect(await page.evaluate(() => document.adoptedStyleSheets.length)).toBe(0);
  for (const [text, marked] of [
    ['192.0.2.53', ['192.0.2.53']],
    ['12:30:45', []],
    ['sync.example.net', ['sync.example.net']],
  ]) {
    await write('span', text);
    await expect.poll(() => markedTexts(page)).toEqual(marked);
  }
});
