// Links on an ordinary site: which are marked, and that browsing tells the service nothing about where they go.
import { cardIn, cardsIn, hover, press } from './support/cards.js';
import { expect, test } from './support/fixtures.js';
import { markedTexts, pointAt, toneOf } from './support/marks.js';

test.use({ usesOptions: false });

const WRAPPED = 'https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Flogin.example.net%2Fa&data=05';
const link = (href, text) => `<a href="${href}">${text}</a>`;
const WAITS = { words: 'Look it up to get' };

test('an ordinary link is marked and counted only on a Console site', async ({ loupe, service, site }) => {
  const page = await loupe.list(
    link('https://login.example.net/book', 'Book an appointment'),
    link('mailto:desk@files.example.org', 'Write to us'),
    link(WRAPPED, 'Open the document'),
    link('https://protect-eu.mimecast.com/s/AbCd', 'See the invoice'),
    link('https://sync.example.net/go', 'files.example.org'),
  );
  const telling = ['Open the document', 'See the invoice', 'files.example.org'];
  await expect.poll(() => markedTexts(page)).toEqual(telling);
  const popup = await loupe.popup(page);
  await expect(popup.getByRole('heading', { name: 'On this page: 4' })).toBeVisible();
  await expect(popup.getByRole('list', { name: 'On this page' })).not.toContainText('/book');
  await popup.close();

  await loupe.setLevel(site.origin(), 'console');
  await expect.poll(() => markedTexts(page)).toEqual(['Book an appointment', 'Write to us', ...telling]);
  expect(service.log).toEqual([]);
  expect((await hover(page, 'Book an appointment')).verdict).toBe('Host malicious');
});

test('resting on a link, stepping to it and following it send nothing about its target', async ({
  loupe,
  service,
  site,
}) => {
  const cases = {
    'Open the document': link(WRAPPED, 'Open the document'),
    'a.example.com': link('https://sync.example.net/go', 'a.example.com'),
    'b.example.com': link('https://b.example.com/', 'b.example.com'),
    'www.c.example.com': link('https://c.example.com/news/1', 'Read it on <b>www.c.example.com</b> today'),
    'd.example.com': link('mailto:amy@d.example.com', 'amy@d.example.com'),
    '203.0.113.77': link('http://203.0.113.77:8080/admin', '203.0.113.77'),
    'e.example.com': link('/out?to=https%3A%2F%2Fe.example.com%2F', 'e.example.com'),
    'f.example.com': `<div><template shadowrootmode=open>${link('https://f.example.com/', '<slot></slot>')}</template>f.example.com</div>`,
    'g.example.com': `<svg height=20>${link('https://g.example.com/', '<text y=15>g.example.com</text>')}</svg>`,
    'h.example.com': `<div style="position:relative">h.example.com<a href="https://h.example.com/" style="position:absolute;inset:0"></a></div>`,
  };
  const page = await loupe.list(...Object.values(cases), link(site.url('frame.html', 'next.test'), 'i.example.com'));
  for (const text of Object.keys(cases)) await hover(page, text, WAITS);

  await page.keyboard.press('Escape');
  for (const name of ['https://login.example.net/a', 'https://sync.example.net/go', 'b.example.com']) {
    await loupe.shortcut(page, 'next-mark');
    await expect.poll(async () => (await cardsIn(page)).at(-1)?.name).toBe(name);
    await cardIn(page, WAITS.words);
  }
  await hover(page, 'i.example.com');
  await page.getByText('i.example.com').click();
  await page.waitForURL(/next\.test/);
  expect(service.log).toEqual([]);
  expect((await loupe.ask({ type: 'history', text: '', most: 9 })).rows).toEqual([]);
});

test('Look up sends a link’s target, also from a small frame in a Console site, and another value needs no click', async ({
  loupe,
  service,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'console');
  const mail = site.serve(
    `${link('https://sync.example.net/', 'sync.example.net')}<br>${link('https://portal.example.com/1', 'About 203.0.113.44')}`,
    { host: 'mail.test' },
  );
  const page = await loupe.list(`<iframe name=mail src="${mail}" height=70></iframe>`);
  const frame = page.frame('mail');
  await hover(frame, 'sync.example.net', WAITS);
  expect(service.log).toEqual([]);
  await press(page, 'Look up');
  await cardIn(page, 'Suspicious');
  await expect.poll(() => toneOf(frame, 'sync.example.net')).toBe('suspicious');

  await page.goto(mail);
  await hover(page, 'sync.example.net', { words: 'Suspicious' });
  await page.keyboard.press('Escape');
  await pointAt(page, '203.0.113.44');
  await cardIn(page, 'Malicious');
  expect(service.calls()).toEqual(['/v2/domain/query sync.example.net', '/v2/ip/query 203.0.113.44']);
});
