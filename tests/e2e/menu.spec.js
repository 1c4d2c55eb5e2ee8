import { FILES } from '../stand-in/stories.js';
import { cardIn, noCardIn, press } from './support/cards.js';
import { expect, longEnough, select, test } from './support/fixtures.js';
import { markedTexts, pointOf, toneOf } from './support/marks.js';

test.use({ usesOptions: false });

test('a selection of any type gets a card beside it, also on an Off site', async ({ loupe, site }) => {
  await loupe.setLevel(site.origin(), 'off');
  const cases = [
    ['203.0.113[.]44', 'Malicious'],
    ['2001:db8::bad', 'Malicious'],
    ['“sync.example.net”', 'Suspicious'],
    ['hxxps://login.example.net/verify', 'Host malicious'],
    [FILES.loader.md5, 'Malicious'],
    [FILES.tool.sha1, 'Benign'],
    [FILES.unseen.sha256, 'Unknown'],
    ['cve-2031-1044', 'Critical severity exploited'],
    ['invoice.zip', 'Unknown'],
  ];
  const page = await loupe.list(...cases.map(([text]) => text));
  for (const [text, verdict] of cases) {
    const line = page.getByText(text);
    await loupe.menu(page, 'selection', { selectionText: await select(line) });
    const [card, { y, height }] = [await cardIn(page), await line.boundingBox()];
    expect(card.verdict, text).toBe(verdict);
    expect(Math.abs(card.box.top - (y + height))).toBeLessThan(12);
    await page.keyboard.press('Escape');
    await noCardIn(page);
  }
  expect(await markedTexts(page)).toEqual([]);
});

test('a few selected indicators are looked up at once; more say their cost first; none says so', async ({
  loupe,
  service,
}) => {
  const page = await loupe.list(
    '<p id=few>files.example.org then 203.0.113.44, 203.0.113.44</p>',
    '<p id=many>192.0.2.53<br>203.0.113.77<br>10.0.0.1<br>sync.example.net</p>',
    '<p id=none>Nothing here.</p>',
  );
  await loupe.menu(page, 'selection', { selectionText: await select(page.locator('#few')) });
  await cardIn(page, '2 indicators 203.0.113.44 Malicious files.example.org Benign');
  await press(page, '203.0.113.44');
  await cardIn(page, 'Cobalt Strike');
  await press(page, 'Back');
  await cardIn(page, '2 indicators');
  expect(service.log).toHaveLength(2);

  await loupe.menu(page, 'selection', { selectionText: (await select(page.locator('#many'))).replaceAll('\n', ' ') });
  await cardIn(page, 'Check all (about 3 lookups)');
  await longEnough();
  expect(service.log).toHaveLength(2);
  await press(page, 'Check all');
  await cardIn(
    page,
    '203.0.113.77 Malicious inbound only sync.example.net Suspicious 192.0.2.53 Benign 10.0.0.1 Not sent',
  );
  expect(await toneOf(page, 'sync.example.net')).toBe('suspicious');

  await loupe.menu(page, 'selection', { selectionText: await select(page.locator('#none')) });
  await cardIn(page, 'There is no domain, IP address, URL, hash or CVE id in this text');
  expect(service.log).toHaveLength(5);
});

test('checking a list stops at a problem that every value would share', async ({ loupe, service }) => {
  const page = await loupe.list('A page');
  await loupe.menu(page, 'selection', { selectionText: '192.0.2.1 192.0.2.2 192.0.2.3 192.0.2.4' });
  service.script({ status: 429, msg: 'Beyond daily quotas limitation' });
  await press(page, 'Check all');
  await cardIn(page, 'daily quota is spent');
  expect(service.log).toHaveLength(1);
});

test('the link item looks up the target’s host and shows what the link reads', async ({ loupe, service }) => {
  const page = await loupe.list('<a href="https://login.example.net/verify">files.example.org</a>');
  await page.getByRole('link').click({ button: 'right' });
  await loupe.menu(page, 'link', { linkUrl: 'https://login.example.net/verify' });
  expect((await cardIn(page, 'names another host, files.example.org')).verdict).toBe('Host malicious');
  await loupe.menu(page, 'link', { linkUrl: 'tel:5550100' });
  await cardIn(page, 'leads to no web address');
  expect(service.calls()).toEqual(['/v2/domain/query login.example.net']);
});

test('the page item answers for the mark under the click, and else lists the page without spending', async ({
  loupe,
  service,
  site,
}) => {
  await loupe.change({ hoverKey: 'alt' });
  const page = await loupe.list('203.0.113.44', 'sync.example.net');
  const { x, y } = await pointOf(page, 'sync.example.net');
  await page.mouse.click(x, y, { button: 'right' });
  await loupe.menu(page, 'page');
  expect((await cardIn(page)).verdict).toBe('Suspicious');

  await loupe.setLevel(site.origin(), 'off');
  await expect.poll(() => markedTexts(page)).toEqual([]);
  await page.mouse.click(800, 500, { button: 'right' });
  await loupe.menu(page, 'page');
  await cardIn(page, '2 indicators 203.0.113.44 Not checked sync.example.net Not checked');
  expect(service.log).toHaveLength(1);
});

test('the shortcut looks up the selection of a field, never a password, and the focus comes back', async ({
  loupe,
  service,
}) => {
  const page = await loupe.list(
    '<input value="seen at 203.0.113.44">',
    '<input type="password" value="sync.example.net">',
  );
  await page.locator('input').first().selectText();
  await loupe.shortcut(page, 'look-up-selection');
  expect(await cardIn(page)).toMatchObject({ verdict: 'Malicious', hasFocus: true });
  await page.keyboard.press('Escape');
  await expect(page.locator('input').first()).toBeFocused();

  await page.locator('input').last().selectText();
  await loupe.shortcut(page, 'look-up-selection');
  await cardIn(page, 'No indicator found');
  expect(service.log).toHaveLength(1);
});

const PDF =
  '%PDF-1.1\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]>>endobj\ntrailer<</Root 1 0 R>>';

test('where no script can draw, the answer opens in the workbench', async ({ loupe, site }) => {
  for (const url of ['chrome://version/', site.serve(PDF, { type: 'application/pdf' })]) {
    const page = await loupe.open(url);
    const opened = loupe.context.waitForEvent('page');
    await loupe.menu(page, 'selection', { selectionText: 'beacon to 203.0.113[.]44 by amy' });
    const workbench = await opened;
    await expect(workbench.getByRole('dialog', { name: '203.0.113.44' })).toContainText('Malicious');
    expect(workbench.url()).toBe(`${loupe.home}/workbench.html#/lookup/203.0.113.44`);
  }
});

test('where the shortcut cannot read the selection, the tab that opens says why', async ({ loupe, site }) => {
  const page = await loupe.open(site.serve(PDF, { type: 'application/pdf' }));
  const opened = loupe.context.waitForEvent('page');
  await loupe.shortcut(page, 'look-up-selection');
  const workbench = await opened;
  await expect(workbench.getByText('The browser hides the text of PDFs')).toBeVisible();
  await expect(workbench.getByLabel('Indicator')).toBeFocused();
});
