// What is left in open pages after a site's level is lowered, or everything is erased.
import { cardIn, cardsIn, hover, noCardIn, press } from './support/cards.js';
import { expect, gate, longEnough, lookUpIn, test } from './support/fixtures.js';
import { marksIn, pointAt, toneOf } from './support/marks.js';

test.use({ usesOptions: false });

const tracesIn = (page) =>
  page.evaluate(() => [
    CSS.highlights.size,
    document.adoptedStyleSheets.length,
    document.querySelectorAll('html > div').length,
  ]);
const tonesIn = async (page) => (await marksIn(page)).map(({ tone }) => tone);

async function pin(frame, text) {
  const page = frame.page?.() ?? frame;
  await pointAt(frame, text);
  await expect.poll(async () => (await cardsIn(page)).at(-1)?.name).toBe(text);
  await press(page, 'Pin');
}

test('turning a site off, by its rule or by the default, closes every card and leaves nothing', async ({
  loupe,
  site,
}) => {
  const page = await loupe.list('203.0.113.44', '<p style="margin-left:600px">sync.example.net</p>');
  for (const turnOff of [() => loupe.change({ defaultLevel: 'off' }), () => loupe.setLevel(site.origin(), 'off')]) {
    await pin(page, '203.0.113.44');
    // Another setting leaves the pinned card open.
    await loupe.change({ unmarked: ['domain'] });
    await expect.poll(() => marksIn(page)).toHaveLength(1);
    await loupe.change({ unmarked: [] });
    await pointAt(page, 'sync.example.net');
    await expect.poll(() => cardsIn(page)).toHaveLength(2);
    await turnOff();
    await expect.poll(() => tracesIn(page)).toEqual([0, 0, 0]);
    await expect.poll(() => loupe.badge(page)).toBe('');
    await loupe.change({ defaultLevel: 'mark' });
  }
});

test('a card pinned for a small frame closes when that frame’s site is turned off, even if the frame has gone', async ({
  loupe,
  site,
}) => {
  const frame = (name, value) =>
    `<iframe name=${name} src="${site.url(`frame.html#${value}`, `${name}.test`)}" width=400 height=60></iframe>`;
  const page = await loupe.list(frame('one', '203.0.113.44') + frame('two', 'sync.example.net'));
  await pin(page.frame('two'), 'sync.example.net');
  await pin(page.frame('one'), '203.0.113.44');

  await loupe.setLevel(site.origin('one.test'), 'off');
  await expect.poll(async () => (await cardsIn(page)).map(({ name }) => name)).toEqual(['sync.example.net']);
  await page.locator('[name=two]').evaluate((element) => element.remove());
  await loupe.setLevel(site.origin('two.test'), 'off');
  await noCardIn(page);
});

test('from Console to Mark, what was only read from the cache leaves the cards and the marks', async ({
  loupe,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'console');
  await loupe.ask({ type: 'look-up', indicator: { type: 'ipv4', value: '203.0.113.44' }, action: 'click' });
  const page = await loupe.list('203.0.113.44', 'sync.example.net');
  await hover(page, 'sync.example.net', { words: 'Suspicious' });
  await page.mouse.click(900, 600, { button: 'right' });
  await loupe.menu(page, 'page');
  await cardIn(page, '203.0.113.44 Malicious');
  await press(page, 'Pin');

  await loupe.setLevel(site.origin(), 'mark');
  await noCardIn(page);
  await expect.poll(() => tonesIn(page)).toEqual(['found', 'suspicious']);
  await expect.poll(() => loupe.badge(page)).toBe('');
});

test('Erase leaves no colour, badge or old verdict in any open tab', async ({ loupe, service, site }) => {
  await loupe.setLevel(site.origin('console.test'), 'console');
  const granted = await loupe.open(site.serve('<p>203.0.113.44', { host: 'console.test' }));
  const [one, many] = [await loupe.open('/workbench.html#/lookup/'), await loupe.open('/workbench.html#/lookup/')];
  await expect(await lookUpIn(many, '203.0.113.44 sync.example.net')).toContainText('Suspicious');
  await one.bringToFront();
  await expect(await lookUpIn(one, '203.0.113.44')).toContainText('Malicious');
  const page = await loupe.list('203.0.113.44');
  await pin(page, '203.0.113.44');
  for (const tab of [granted, page]) await expect.poll(() => loupe.badge(tab)).toBe('1');
  // This answer arrives after the erasing, and carries the old verdict as the last one known.
  const { until, open } = gate();
  service.script({ until });
  await press(page, 'Refresh');
  await expect.poll(() => service.log).toHaveLength(3);

  await loupe.ask({ type: 'erase' });
  await noCardIn(page);
  open();
  await longEnough();
  for (const tab of [granted, page]) {
    await expect.poll(() => loupe.badge(tab)).toBe('');
    await expect.poll(() => tonesIn(tab)).toEqual(['found']);
  }
  for (const tab of [one, many]) {
    await expect(tab.getByRole('dialog')).toContainText('Not checked');
    await expect(tab.getByRole('main')).not.toContainText(/Malicious|Suspicious|Cobalt/);
  }
});

test.describe('in a browser that keeps pages for Back', () => {
  test.use({
    launch: { ignoreDefaultArgs: ['--disable-extensions', '--hide-scrollbars', '--disable-back-forward-cache'] },
  });

  test('a page that missed the Erase comes back without its colours and cards', async ({ loupe, site }) => {
    const page = await loupe.list('203.0.113.44');
    await pin(page, '203.0.113.44');
    await expect.poll(() => toneOf(page, '203.0.113.44')).toBe('malicious');
    await page.evaluate(() => (window.wasKept = true));
    await page.goto(site.url('frame.html', 'next.test'));
    await loupe.ask({ type: 'erase' });
    await longEnough();
    const session = await page.context().newCDPSession(page);
    const read = async (expression) => (await session.send('Runtime.evaluate', { expression })).result.value;
    await read('history.back()');
    await expect.poll(() => read('window.wasKept').catch(() => false)).toBe(true);
    await expect.poll(() => read(`CSS.highlights.get('loupe-found')?.size`)).toBe(1);
    expect(await read(`document.querySelectorAll('html > div').length`)).toBe(0);
  });
});
