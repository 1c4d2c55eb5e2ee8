import { cardIn, cardsIn, hover } from './support/cards.js';
import { expect, longEnough, lookUpIn, test } from './support/fixtures.js';
import { markedTexts, marksIn, toneOf } from './support/marks.js';

test.use({ usesOptions: false });

const toneIs = (frame, text, tone) => expect.poll(() => toneOf(frame, text), { message: text }).toBe(tone);
const learn = (loupe, ...values) =>
  Promise.all(
    values.map((value) => loupe.ask({ type: 'look-up', indicator: { type: 'domain', value }, action: 'click' })),
  );

test('a level chosen in the popup takes effect at once, and only Console colours from the cache', async ({
  loupe,
  service,
}) => {
  await learn(loupe, '203.0.113.44', 'sync.example.net', 'files.example.org', '198.51.100.9');
  const page = await loupe.visit('themes.html');
  const tones = async () => (await marksIn(page)).slice(0, 5).map(({ tone }) => tone);
  await expect.poll(tones).toEqual(Array(5).fill('found'));

  const popup = await loupe.popup(page);
  await popup.getByRole('radio', { name: 'Console' }).click();
  await expect.poll(tones).toEqual(['malicious', 'suspicious', 'benign', 'unknown', 'found']);
  await popup.getByRole('radio', { name: 'Off' }).click();
  await expect.poll(() => page.evaluate(() => CSS.highlights.size + document.adoptedStyleSheets.length)).toBe(0);
  await popup.getByRole('radio', { name: 'Mark' }).click();
  await expect.poll(tones).toEqual(Array(5).fill('found'));
  expect(service.log).toHaveLength(4);
});

test('a rule made in options may cover subdomains', async ({ loupe, site }) => {
  const [covered, other] = [
    await loupe.visit('themes.html', 'eu.soc.example.test'),
    await loupe.visit('themes.html', 'notexample.test'),
  ];
  await toneIs(covered, '203.0.113.44', 'found');
  const options = await loupe.options();
  await options.getByLabel('Site to add').fill(site.origin('*.example.test'));
  await options.getByRole('button', { name: 'Add site' }).click();
  await options.getByRole('radio', { name: 'Off' }).click();
  await toneIs(covered, '203.0.113.44', undefined);
  await toneIs(other, '203.0.113.44', 'found');
  await options.getByLabel('Subdomains too').uncheck();
  await toneIs(covered, '203.0.113.44', 'found');
});

test('a frame has Console only with its tab, and the popup offers the frames’ origins', async ({ loupe, site }) => {
  await learn(loupe, '203.0.113.44', 'sync.example.net', 'login.example.net');
  await loupe.setLevel(site.origin('reports.third.test'), 'console');
  const page = await loupe.visit('frames.html');
  await toneIs(page.frame('roomy'), 'login.example.net', 'found');
  await longEnough();
  await toneIs(page.frame('roomy'), 'login.example.net', 'found');

  const popup = await loupe.popup(page);
  await popup.getByRole('radio', { name: 'Console' }).click();
  await toneIs(page.frame('same'), '203.0.113.44', 'malicious');
  await toneIs(page.frame('roomy'), 'login.example.net', 'malicious');
  await toneIs(page.frame('cross'), 'sync.example.net', 'found');
  await popup.getByRole('button', { name: /Make .*widgets.other.test.* Console too/ }).click();
  await toneIs(page.frame('cross'), 'sync.example.net', 'suspicious');
  await expect.poll(() => loupe.badge(page)).toBe('2');
});

test('a verdict learnt in one tab reaches the Console tabs, and no Mark tab', async ({ loupe, site }) => {
  await loupe.setLevel(site.origin(), 'console');
  const [granted, stranger, first] = [
    await loupe.visit('themes.html'),
    await loupe.visit('themes.html', 'stranger.test'),
    await loupe.visit('themes.html', 'blog.test'),
  ];
  await hover(first, '203.0.113.44');
  await toneIs(first, '203.0.113.44', 'malicious');
  await toneIs(granted, '203.0.113.44', 'malicious');
  await toneIs(stranger, '203.0.113.44', 'found');
  await loupe.ask({ type: 'clear-cache' });
  await toneIs(granted, '203.0.113.44', 'found');
});

test('automatic checking is off until turned on, takes only visible rows, sends no whole URL and keeps its budget', async ({
  loupe,
  service,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'console');
  const visible = [
    '203.0.113.44',
    'https://login.example.net/verify?u=amy',
    '10.0.0.1',
    '<a href="https://files.example.org/">Help</a>',
  ];
  const page = await loupe.list(...visible, '<p style="margin-top:680px">sync.example.net 203.0.113.77 192.0.2.53</p>');
  await loupe.open(site.serve('198.51.100.9', { host: 'stranger.test' }));
  await longEnough(2000);
  expect(service.log).toEqual([]);

  const options = await loupe.options();
  await options.getByLabel('On Console sites').check();
  await options.getByLabel('Daily budget').fill('3');
  await options.keyboard.press('Tab');
  await toneIs(page, 'https://login.example.net/verify?u=amy', 'malicious');
  await longEnough(1500);
  expect(service.calls()).toEqual(['/v2/ip/query 203.0.113.44', '/v2/domain/query login.example.net']);

  await page.evaluate(() => scrollBy(0, 300));
  await expect(options.getByText('3 of 3 used today')).toBeVisible();
  await longEnough(1500);
  expect(service.calls().slice(2)).toEqual(['/v2/domain/query sync.example.net']);
  await expect((await loupe.popup(page)).getByRole('contentinfo')).toContainText('3 of 3 automatic');
});

test('the badge and the popup cover the whole document, worst first, and a click scrolls there', async ({
  loupe,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'console');
  await learn(loupe, '203.0.113.44', '203.0.113.77', 'sync.example.net');
  const page = await loupe.visit('rows.html#2000');
  await page.evaluate(() => {
    const values = { 700: 'sync.example.net', 1500: '203.0.113.44', 1600: '203.0.113[.]44', 1999: '203.0.113.77' };
    for (const [row, value] of Object.entries(values))
      document.querySelector('tbody').rows[row].cells[2].textContent = value;
  });
  await expect.poll(() => loupe.badge(page), { timeout: 30_000 }).toBe('2');

  const popup = await loupe.popup(page);
  await expect(popup.getByRole('heading', { name: 'On this page: 5,999' })).toBeVisible();
  const rows = popup.getByRole('list', { name: 'On this page' }).getByRole('button');
  await expect(rows.nth(2)).toHaveText(/sync.example.net\s*Suspicious/);
  await rows.filter({ hasText: '203.0.113.77' }).dispatchEvent('click');
  await expect(page.getByText('203.0.113.77')).toBeInViewport();
  await cardIn(page, 'SSH Brute Force');

  await page.evaluate(() => dropRows(1));
  await expect.poll(() => loupe.badge(page), { timeout: 30_000 }).toBe('1');
  await page.goto(site.url('frame.html'));
  await expect.poll(() => loupe.badge(page)).toBe('');
});

test('on a Mark site the badge counts only what was looked up there', async ({ loupe }) => {
  await learn(loupe, '203.0.113.77');
  const page = await loupe.list('203.0.113.44', '203.0.113.77');
  await hover(page, '203.0.113.44');
  await expect.poll(() => loupe.badge(page)).toBe('1');
  await longEnough();
  expect(await loupe.badge(page)).toBe('1');
});

test.describe('when the extension is reloaded', () => {
  test.use({ launch: { byProtocol: true } });

  test('an open tab works without a reload, and nothing is doubled', async ({ loupe, service }) => {
    const page = await loupe.list('203.0.113.44', 'sync.example.net');
    await hover(page, '203.0.113.44');
    await page.keyboard.press('Escape');
    await loupe.reinstall();
    // The new script has not looked anything up here yet.
    await toneIs(page, '203.0.113.44', 'found');

    await page.evaluate(() => document.body.append('203.0.113.77'));
    await hover(page, 'sync.example.net', { words: 'Suspicious' });
    await longEnough();
    expect(await cardsIn(page)).toHaveLength(1);
    expect(await markedTexts(page)).toEqual(['203.0.113.44', 'sync.example.net', '203.0.113.77']);
    expect(await page.evaluate(() => document.adoptedStyleSheets.length)).toBe(1);
    expect(service.log).toHaveLength(2);
  });

  test('and allowed in private windows, a lookup there leaves no trace', async ({ loupe, service, site }) => {
    await loupe.allowInPrivate();
    const options = await loupe.open('/options.html');
    const url = site.serve('<p style="margin:30px">203.0.113.44</p>');
    const { id } = await options.evaluate((address) => chrome.windows.create({ url: address, incognito: true }), url);
    const page = await loupe.findPage((address) => address === url);
    for (const _ of [1, 2]) expect((await hover(page, '203.0.113.44')).verdict).toBe('Malicious');
    expect(service.log).toHaveLength(1);

    await options.evaluate((windowId) => chrome.windows.remove(windowId), id);
    await expect
      .poll(() => options.evaluate(async () => JSON.stringify(await chrome.storage.session.get())))
      .not.toContain('203.0.113.44');
    await options.reload();
    await expect(options.getByText('Holds 0 answers')).toBeVisible();
    expect(await options.evaluate(() => chrome.runtime.sendMessage({ type: 'history', text: '', most: 9 }))).toEqual({
      value: { total: 0, rows: [] },
    });
    await lookUpIn(options, '203.0.113.44');
    expect(service.log).toHaveLength(2);
  });
});
