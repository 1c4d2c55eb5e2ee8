import { FILES } from '../stand-in/stories.js';
import { cardIn, cardsIn, hover, noCardIn, press } from './support/cards.js';
import { expect, longEnough, test } from './support/fixtures.js';
import { markedTexts, marksIn, pointAt, toneOf } from './support/marks.js';

test.use({ usesOptions: false });

const isMarked = (frame, text) => expect.poll(() => markedTexts(frame)).toContain(text);
const marksAre = (frame, texts) => expect.poll(() => markedTexts(frame)).toEqual(texts);
const scrollTo = (locator) =>
  locator.evaluate((element) => element.scrollIntoView({ block: 'center', inline: 'center' }));

test('a value split over inline elements is one mark, and values side by side are never joined', async ({ loupe }) => {
  await loupe.change({ marksInternal: true });
  const page = await loupe.visit('split.html');
  const wholes = {
    wbr: 'login.example.net',
    hit: '203.0.113.44',
    'flex-hit': '203.0.113.77',
    syntax: 'sync.example.net',
    fragment: '192.0.2.53',
    decoy: 'beacon.example.org',
    'flex-bold': '192.168.1.51',
    boxed: 'files.example.org.example.com',
    middle: 'a-rather-long-host-name.example.com',
  };
  const apart = [1, 4, 6, 8, 9, 10, 11, 17, 12, 13, 14, 15, 16].map((last) => `198.51.100.${last}`);
  await expect.poll(async () => (await markedTexts(page)).join('')).toBe([...Object.values(wholes), ...apart].join(''));
  for (const [id, value] of Object.entries(wholes)) {
    await page.keyboard.press('Escape');
    await page.locator(`#${id}`).hover({ position: { x: 50, y: 11 } });
    expect((await cardIn(page, value)).name).toBe(value);
  }
  expect((await hover(page, '198.51.100.16')).name).toBe('198.51.100.16');
});

test('a terminal’s line is read whole, though each colour in it is a box', async ({ loupe }) => {
  const page = await loupe.visit('terminal.html');
  await marksAre(page, ['203.0.113.4', '4', 'sync', '.example.', 'net', '192.0.2.5']);
  expect((await hover(page, '203.0.113.4')).name).toBe('203.0.113.44');
  expect((await hover(page, 'net')).name).toBe('sync.example.net');
  await page.evaluate(() => terminal.write(`${'\r\n'.repeat(20)}beacon.example.org`));
  await marksAre(page, ['beacon.example.org']);
});

test('frames of every origin are marked, and one too small for a card has the top frame draw it', async ({
  loupe,
  service,
}) => {
  const page = await loupe.visit('frames.html');
  const cases = [
    ['same', '203.0.113.44', 'malicious'],
    ['cross', 'sync.example.net', 'suspicious'],
    ['srcdoc', '192.0.2.53', 'benign'],
    ['blank', '203.0.113.120', 'suspicious'],
    ['written', '203.0.113.77', 'malicious'],
    ['sandboxed', 'beacon.example.org', 'malicious'],
  ];
  for (const [name, value, tone] of cases) {
    const element = page.locator(`[name=${name}]`);
    const frame = await (await element.elementHandle()).contentFrame();
    const [card, box] = [await hover(frame, value), await element.boundingBox()];
    expect([card.name, card.isScrolled], name).toEqual([value, false]);
    expect(card.box.top - box.y, name).toBeGreaterThan(15);
    expect(card.box.top - box.y, name).toBeLessThan(65);
    expect(card.box.left < box.x + 30 && card.box.right > box.x + 100, name).toBe(true);
    await expect.poll(() => toneOf(frame, value), { message: name }).toBe(tone);
  }
  expect(service.log).toHaveLength(cases.length);
  await page.mouse.move(900, 690);
  await noCardIn(page);

  const roomy = page.frame('roomy');
  expect((await hover(roomy, 'login.example.net', { cardFrom: roomy })).verdict).toBe('Malicious');
  expect(await cardsIn(page)).toEqual([]);
});

test('a relayed card stays while the pointer moves into it, and takes clicks', async ({ loupe, service }) => {
  const page = await loupe.visit('frames.html');
  const { box } = await hover(page.frame('cross'), 'sync.example.net');
  await page.mouse.move(box.x + 60, box.y + 80, { steps: 4 });
  await longEnough();
  await press(page, 'Refresh');
  await expect.poll(() => service.log.length).toBe(2);
});

test('on a Console site open, closed and nested shadow roots are read, with their slots, changes and scrollers', async ({
  loupe,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'console');
  const page = await loupe.visit('shadow.html');
  expect((await hover(page, 'sync.example.net')).verdict).toBe('Suspicious');
  expect((await hover(page, '192.0.2.53')).verdict).toBe('Benign');
  expect((await hover(page, '44')).name).toBe('203.0.113.44');
  expect(await markedTexts(page)).not.toContain('198.51.100.66');

  await page.locator('alert-pane').evaluate((pane) => (pane.octet = 77));
  await isMarked(page, '77');
  expect(await markedTexts(page)).not.toContain('host-399.example.com');
  await page.locator('#log').evaluate((log) => (log.scrollTop = log.scrollHeight));
  await isMarked(page, 'host-399.example.com');
});

const PROMPTS = {
  scroll: (page) => page.evaluate(() => scrollBy(0, 2)),
  'pointer move': (page) => page.mouse.move(600, 500),
  'nearby change': (page) => page.locator('#nearby').evaluate((element) => element.append('!')),
};

for (const [name, prompt] of Object.entries(PROMPTS)) {
  test(`a shadow root that is attached late is read by the next ${name}`, async ({ loupe, site }) => {
    await loupe.setLevel(site.origin(), 'console');
    const page = await loupe.visit('shadow.html');
    await isMarked(page, 'sync.example.net');
    await longEnough();
    await page.locator('#late').evaluate((host) => host.attachShadow({ mode: 'closed' }).append('beacon.example.org'));
    await prompt(page);
    await isMarked(page, 'beacon.example.org');
  });
}

test('a React table keeps working, and a changed cell keeps neither its colour nor its card', async ({ loupe }) => {
  const page = await loupe.visit('react-table.html');
  expect((await hover(page, '44')).name).toBe('203.0.113.44');
  await expect.poll(() => toneOf(page, '44')).toBe('malicious');

  const redInFirstFrame = await page.evaluate(async () => {
    setOctets([45, 77, 120]);
    await new Promise((resolve) =>
      new MutationObserver(resolve).observe(document.querySelector('table'), { subtree: true, characterData: true }),
    );
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return CSS.highlights.get('loupe-malicious').size;
  });
  expect(redInFirstFrame).toBe(0);
  await noCardIn(page);
  await expect(page.getByRole('cell')).toHaveText(['to 203.0.113.45', 'to 203.0.113.77', 'to 203.0.113.120 new']);
  expect((await hover(page, '120')).name).toBe('203.0.113.120');
  expect(await toneOf(page, '45')).toBe('found');

  expect(await markedTexts(page)).not.toContain('beacon.example.org');
  await page.getByRole('button', { name: 'Details' }).click();
  await isMarked(page, 'beacon.example.org');
  await page.getByRole('button', { name: 'Cases' }).click();
  await marksAre(page, ['sync.example.net']);
});

test('a virtual list is marked wherever it is scrolled to', async ({ loupe }) => {
  const page = await loupe.visit('grid.html');
  await isMarked(page, 'host-3.example.com');
  await page.evaluate(() => grid.ensureIndexVisible(15_000, 'middle'));
  expect((await hover(page, '203.0.113.44')).verdict).toBe('Malicious');
  await isMarked(page, 'host-15003.example.com');

  await page.evaluate(() => grid.ensureIndexVisible(19_999));
  await isMarked(page, 'host-19999.example.com');
  expect(
    (await marksIn(page)).filter(({ tone, text }) => tone !== 'found' || !/^host-199\d\d\.example\.com$/.test(text)),
  ).toEqual([]);
  await noCardIn(page);
});

test('a long table has no cap on rows, and only rows near the viewport are painted', async ({ loupe }) => {
  const page = await loupe.visit('rows.html#8000');
  for (const at of [0, 7999, 4321, 4400]) {
    await scrollTo(page.locator(`tr:nth-child(${at + 1})`));
    await isMarked(page, `host-${at}.example.com`);
    // The marks of the last place go when the pass ends.
    await expect.poll(async () => (await marksIn(page)).length).toBeLessThan(400);
    const marks = await marksIn(page);
    expect(marks.filter(({ box }) => box.bottom > 0 && box.top < 720).length).toBeGreaterThanOrEqual(3 * 31);
  }
  await page.evaluate(() => (addRows(50, 'afterbegin'), scrollTo(0, 0)));
  await isMarked(page, 'host-8020.example.com');

  // Underlines would slow every change of so long a table.
  const line = () =>
    page.evaluate(() => getComputedStyle(document.body, '::highlight(loupe-found)').textDecorationLine);
  expect(await line()).toBe('none');
  await page.evaluate(() => dropRows(8000));
  await expect.poll(line).toBe('underline');
});

test('lists that are reversed, shuffled, sideways or filtered, and panes that spill or float, are marked', async ({
  loupe,
}) => {
  const page = await loupe.visit('layouts.html');
  for (const name of [
    'reversed-1500',
    'shuffled-1001',
    'sideways-1200',
    'filtered-1200',
    'filtered-1850',
    'sorted-1001',
    'spilt',
  ]) {
    await scrollTo(page.getByText(`${name}.example.com`));
    await isMarked(page, `${name}.example.com`);
  }
  await isMarked(page, 'escaped.example.com');
  await page.locator('aside').evaluate((aside) => (aside.hidden = false));
  await isMarked(page, 'floating.example.com');
});

test('a group’s header is marked where it has stuck, far from its place in the list', async ({ loupe }) => {
  const page = await loupe.visit('sticky.html');
  await isMarked(page, 'list-0.example.com');
  for (const name of ['list', 'long', 'short']) {
    await page.locator(`#${name}`).evaluate((list) => (list.scrollTop = list.scrollHeight * 0.62));
    await isMarked(page, `${name}-1.example.com`);
  }
  expect((await hover(page, 'list-1.example.com')).name).toBe('list-1.example.com');
});

test('rows that pour in are marked as they come, and their hidden text is not', async ({ loupe }) => {
  const page = await loupe.visit('rows.html#400');
  await isMarked(page, 'host-3.example.com');
  const seen = await page.evaluate(async () => {
    const marked = new Set();
    const hiders = ['display: none', 'visibility: hidden', 'opacity: 0'];
    // The stream goes on until enough has been marked, so the page never settles meanwhile.
    for (let at = 0; marked.size < 30; at++) {
      const style = hiders[at % hiders.length];
      document.querySelector('tbody').insertAdjacentHTML(
        'afterbegin',
        `<tr><td></td><td>shown-${at}.example.com</td><td style="${style}">cell-${at}.example.com</td></tr>
        <tr style="${style}"><td></td><td>row-${at}.example.com</td></tr>
        <tr contenteditable><td></td><td>typed-${at}.example.com</td></tr>`,
      );
      await new Promise(requestAnimationFrame);
      for (const { startContainer } of CSS.highlights.get('loupe-found')) {
        if (/^(?:shown|cell|row|typed)-/.test(startContainer.data)) marked.add(startContainer.data);
      }
    }
    return [...marked];
  });
  expect(new Set(seen.map((text) => text.split('-')[0]))).toEqual(new Set(['shown']));
});

test('pouring rows of unequal height are all marked, down to the window’s edge', async ({ loupe }) => {
  const page = await loupe.visit('rows.html#400');
  await isMarked(page, 'host-3.example.com');
  const unmarked = await page.evaluate(async () => {
    const rows = document.querySelector('tbody');
    const heights = [140, 12, 12, 300, 12, 60, 12, 12, 12, 12, 12, 12, 12, 12];
    const ticker = document.body.appendChild(new Text());
    let left;
    // The ticker keeps the page from settling, so only quick passes are made.
    for (let at = 0; at < 120 && left?.length !== 0; at++) {
      ticker.data = String(at);
      const row = (height, place) => `<tr style="height: ${height}px"><td></td><td>new-${place}.example.com</td></tr>`;
      if (at === 10) rows.insertAdjacentHTML('afterbegin', heights.map(row).join(''));
      await new Promise(requestAnimationFrame);
      if (at < 10) continue;
      const marked = new Set([...CSS.highlights.get('loupe-found')].map(({ startContainer }) => startContainer.data));
      left = [...rows.rows]
        .filter((each) => each.getBoundingClientRect().top < innerHeight)
        .map(({ cells }) => cells[1].textContent)
        .filter((text) => !marked.has(text));
    }
    return left;
  });
  expect(unmarked).toEqual([]);
});

const events = Array.from({ length: 45_000 }, (_, at) => ({
  at,
  host: `host-${at}.example.com`,
  note: 'allowed by the default rule of the gateway',
}));
const DOCUMENTS = {
  'plain text': [events.map(({ at, host, note }) => `${at} query[A] ${host} ${note}\n`).join(''), 'text/plain'],
  'JSON on one line': [JSON.stringify(events), 'application/json'],
};

for (const [name, [body, type]] of Object.entries(DOCUMENTS)) {
  test(`several MB of ${name} are marked wherever they are scrolled to, and never by a fragment`, async ({
    loupe,
    site,
  }) => {
    expect(body.length).toBeGreaterThan(3e6);
    const page = await loupe.open(site.serve(body, { type }));
    for (const at of [2, 22_222, 44_999]) {
      await page.evaluate((text) => window.find(text), `host-${at}.example.com`);
      await expect.poll(() => markedTexts(page), { timeout: 30_000 }).toContain(`host-${at}.example.com`);
      const texts = await markedTexts(page);
      expect(texts.join('')).toMatch(/^(?:host-\d+\.example\.com)+$/);
      expect(texts.length).toBeLessThan(600);
    }
  });
}

test('on a Console site a link’s target is marked under other text, and the card shows both', async ({
  loupe,
  service,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'console');
  const page = await loupe.visit('links.html');
  await marksAre(page, [
    'Review your invoice',
    'https://files.example.org/',
    'beacon.example.org',
    '203.0.113.44',
    '203.0.113.77',
    'Open the document',
  ]);
  const words = await hover(page, 'Review your invoice', { words: 'Link text Review your invoice' });
  expect([words.name, words.verdict]).toEqual(['https://login.example.net/verify', 'Host malicious']);

  const disguised = await hover(page, 'https://files.example.org/', {
    words: 'text names another host, files.example.org',
  });
  expect([disguised.name, disguised.verdict]).toEqual(['https://sync.example.net/go', 'Host suspicious']);
  expect(service.calls()).not.toContain('/v2/domain/query files.example.org');
  await press(page, 'Check it');
  await cardIn(page, 'Host benign');

  expect((await hover(page, 'beacon.example.org')).text).not.toContain('Link');
  expect((await hover(page, '203.0.113.44', { words: 'Links to https://portal.example.com/ip/' })).name).toBe(
    '203.0.113.44',
  );
  expect((await hover(page, 'Open the document', { words: 'from Safe Links' })).name).toBe(
    'https://login.example.net/a',
  );

  await page.getByText('Review your invoice').evaluate((link) => (link.href = 'https://beacon.example.org/x'));
  await longEnough();
  expect((await hover(page, 'Review your invoice')).name).toBe('https://beacon.example.org/x');
});

test('a value that was cut short is completed from its title, or else never sent', async ({ loupe, service }) => {
  const page = await loupe.visit('cut-short.html');
  for (const written of [
    '203.0.113.4…',
    'https://files.example.co…',
    '9f86d081884c7d659a2feaa0c55ad015...',
    '9f86d081…b0f00a08',
  ]) {
    expect((await hover(page, written, { words: 'Cut short' })).verdict).toBe('Not sent');
  }
  expect(service.log).toEqual([]);
  const wholes = {
    'd561db4aa86f…': FILES.loader.sha256,
    'https://login.exam...ep/two': 'https://login.example.net/verify/step/two',
    '203.0.113.12…': '203.0.113.120',
    '203.0.113.7': '203.0.113.77',
    'files.example.org': 'files.example.org',
  };
  for (const [written, whole] of Object.entries(wholes)) expect((await hover(page, written)).name).toBe(whole);
  expect(await markedTexts(page)).toHaveLength(10);

  await page.keyboard.press('Escape');
  await page.getByText('sync.example.net').hover({ position: { x: 20, y: 10 } });
  await cardIn(page, 'sync.example.net');
  await page.keyboard.press('Escape');
  await page.mouse.move(115, (await page.getByText('sync.example.net').boundingBox()).y + 10);
  await longEnough();
  expect(await cardsIn(page)).toEqual([]);
});

test('a row that slides under a resting pointer gets no card', async ({ loupe, service }) => {
  await loupe.change({ hoverDelayMs: 1500 });
  const page = await loupe.list('203.0.113.44');
  await pointAt(page, '203.0.113.44');
  await longEnough();
  await page.evaluate(() => document.body.insertAdjacentHTML('afterbegin', '<div>203.0.113.77</div>'));
  await longEnough(1500);
  expect(service.log).toEqual([]);
});
