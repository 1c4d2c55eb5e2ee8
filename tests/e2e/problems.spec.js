import { KEYS, startService } from '../stand-in/service.js';
import { cardIn, hover, more, press } from './support/cards.js';
import { expect, longEnough, lookUpIn, select, test } from './support/fixtures.js';
import { markedTexts, toneOf } from './support/marks.js';

const HTML = { headers: { 'Content-Type': 'text/html' }, raw: '<html><h1>Sign in to the proxy</h1></html>' };

const FAULTS = [
  [{ status: 401, msg: 'Invalid API key' }, 'does not know this key. Paste it again'],
  [{ status: 401, msg: 'Expired API key' }, 'key has expired. Renew it'],
  [{ status: 401, msg: 'Invalid key status' }, 'key is disabled. Turn it on'],
  [{ status: 401, msg: 'Invalid account status' }, 'key’s account is not active'],
  [{ status: 401, msg: 'Invalid access IP: 192.0.2.10' }, 'not bound to your address, 192.0.2.10. Add it'],
  [{ status: 401, msg: 'No access to the requested resource' }, 'may not see this'],
  [{ status: 400, msg: 'Invalid parameter:resource' }, 'rejected the request'],
  [{ status: 405, msg: 'Invalid API method' }, 'refused the request method'],
  [
    { status: 429, msg: 'Request rate limitation', headers: { 'Retry-After': '7' } },
    'rate limit was reached. Try again in 7 seconds',
  ],
  [{ status: 429, msg: 'Beyond daily quotas limitation' }, 'daily quota is spent'],
  [{ status: 429, msg: 'Beyond monthly quotas limitation' }, 'monthly quota is spent'],
  [{ status: 429, msg: 'Beyond total quotas limitation' }, 'total quota is spent'],
  [{ status: 500, msg: 'System error' }, 'an internal error'],
  [{ status: 200, ...HTML }, 'other than the service answered (HTTP 200)'],
  [{ status: 502, ...HTML }, 'is down or overloaded (HTTP 502). Try again in a moment.'],
  [{ status: 302, headers: { Location: '/elsewhere' } }, 'redirects elsewhere'],
  [{ data: { verdict: 'fine' } }, 'reply cannot be read'],
];

const NOT_IN_PLAN = { status: 401, msg: 'No access to the API' };

const VALUE = 'files.example.org';

/** Each gives a function that looks the value up once more by its route, and returns the card's text. */
const ROUTES = {
  async hover(loupe) {
    const page = await loupe.list(VALUE);
    return async () => (await hover(page, VALUE, { timeout: 30_000 })).text;
  },
  async 'right-click'(loupe) {
    const page = await loupe.list(VALUE);
    return async () => {
      await page.keyboard.press('Escape');
      await loupe.menu(page, 'selection', { selectionText: await select(page.getByText(VALUE)) });
      return (await cardIn(page, '', { timeout: 30_000 })).text;
    };
  },
  async popup(loupe) {
    const popup = await loupe.popup(await loupe.list('A page'));
    return async () => (await lookUpIn(popup, VALUE)).innerText();
  },
  options: (loupe) => async () => (await lookUpIn(loupe.optionsPage, VALUE)).innerText(),
};

for (const [name, route] of Object.entries(ROUTES)) {
  test(`by ${name}, each failure has its own words and next step, and none is cached`, async ({ loupe, service }) => {
    const lookUp = await route(loupe);
    for (const [fault, words] of FAULTS) {
      service.script(fault);
      const text = await lookUp();
      expect(text).toContain(words);
      expect(text).toMatch(/^Not checked.*Try again/s);
    }
    expect(service.calls()).toEqual(FAULTS.map(() => `/v2/domain/query ${VALUE}`));

    service.script(NOT_IN_PLAN, NOT_IN_PLAN);
    expect(await lookUp()).toMatch(/^Not checked.*plan does not include domain intelligence\./s);

    service.close();
    await loupe.connect(service, KEYS.free);
    expect(await lookUp()).toContain('cannot be reached');
  });
}

test(
  'a service that never answers times out, on every route, at the cost of one call',
  { tag: '@slow' },
  async ({ loupe, service }) => {
    service.script({ until: new Promise(() => {}) });
    const [byHover, byMenu] = [await loupe.list(VALUE), await loupe.list(VALUE)];
    const inOptions = lookUpIn(loupe.optionsPage, VALUE);
    await loupe.menu(byMenu, 'selection', { selectionText: VALUE });
    const hovered = hover(byHover, VALUE, { words: 'took too long', timeout: 40_000 });
    const inPopup = await lookUpIn(await loupe.open('/popup.html'), VALUE);
    await expect(inPopup).toContainText('took too long');
    await expect(await inOptions).toContainText('took too long');
    await cardIn(byMenu, 'took too long');
    await hovered;
    expect(service.log).toHaveLength(1);
  },
);

test('Try again recovers, and a failed refresh shows the old answer with its age and no green', async ({
  loupe,
  service,
}) => {
  const page = await loupe.list(VALUE);
  service.script({ status: 500, msg: 'System error' });
  await hover(page, VALUE, { words: 'an internal error' });
  expect(await toneOf(page, VALUE)).toBe('found');
  await press(page, 'Try again');
  expect((await cardIn(page, 'Allow-listed')).isGreen).toBe(true);

  service.script({ status: 500, msg: 'System error' });
  await press(page, 'Refresh');
  const card = await cardIn(page, 'Benign · last known, just now');
  expect([card.verdict, card.isGreen]).toEqual(['Benign last known', false]);
  expect(service.log).toHaveLength(3);
});

test('the key is never sent on after a redirect, nor shown when a reply repeats it', async ({ loupe, service }) => {
  const elsewhere = await startService();
  service.script(
    { status: 307, headers: { Location: `${elsewhere.address}/v2/domain/query?apikey=${KEYS.premium}` } },
    { status: 400, msg: `Invalid parameter:${KEYS.premium}` },
  );
  await expect(await lookUpIn(loupe.optionsPage, VALUE)).toContainText('redirects elsewhere');
  await expect(await lookUpIn(loupe.optionsPage, VALUE)).toContainText('Invalid parameter:[key]');
  expect(elsewhere.log).toEqual([]);
  elsewhere.close();
});

test.describe('with a key that is bound to another address', () => {
  test.use({ key: KEYS.unbound });
  test('the card shows the address that the service saw, ready to copy', async ({ loupe }) => {
    const card = await hover(await loupe.list(VALUE), VALUE, { words: 'your address, 127.0.0.1' });
    expect(card.buttons.map(({ name }) => name)).toContain('Copy my address');
  });
});

test.describe('with a free key', () => {
  test.use({ key: KEYS.free });
  const details = (page, value, words) => hover(page, value).then(() => more(page, words));

  test('addresses fall back to the community report, and what the plan lacks is remembered for a day or a key', async ({
    loupe,
    service,
  }) => {
    const page = await loupe.list('203.0.113.44', '192.0.2.53', '203.0.113.120', '203.0.113.77');
    const card = await details(page, '203.0.113.44', 'based on the labels of the free community report');
    expect(card.verdict).toBe('Malicious');
    expect(card.text).toContain('About 49 of today’s 50');
    await loupe.stopWorker();
    expect((await details(page, '192.0.2.53', 'About 48')).verdict).toBe('Benign');
    expect(service.log.map(({ path }) => path)).toEqual([
      '/v2/ip/query',
      '/v1/ip/query',
      '/v1/community/ip',
      '/v1/community/ip',
    ]);

    await loupe.skipHours(25);
    expect((await details(page, '203.0.113.120', 'About 49')).verdict).toBe('Suspicious');
    await loupe.connect(service, KEYS.premium);
    expect((await details(page, '203.0.113.77')).text).not.toContain('community');
    expect(service.log.slice(4).map(({ path }) => path)).toEqual([
      '/v2/ip/query',
      '/v1/ip/query',
      '/v1/community/ip',
      '/v2/ip/query',
    ]);
  });

  test('once half of the day’s lookups are gone, a hover shows what is known and only a click spends', async ({
    loupe,
    service,
  }) => {
    for (let at = 1; at <= 24; at++) {
      await loupe.ask({ type: 'look-up', indicator: { type: 'ipv4', value: `198.51.100.${at}` }, action: 'click' });
    }
    const page = await loupe.list('203.0.113.44', '203.0.113.77');
    await details(page, '203.0.113.44', 'About 25 of');
    const calls = service.log.length;
    expect((await hover(page, '203.0.113.77', { words: 'saved for clicks' })).verdict).toBe('Not checked');
    expect((await hover(page, '203.0.113.44')).verdict).toBe('Malicious');
    expect(service.log).toHaveLength(calls);
    await hover(page, '203.0.113.77');
    await press(page, 'Look up');
    expect((await cardIn(page, 'Brute Force').then(() => more(page, 'About 24 of'))).verdict).toBe('Malicious');
    await expect((await loupe.popup(page)).getByRole('contentinfo')).toContainText(
      '26 lookups today · about 24 free left',
    );
  });
});

test.describe('with no key', () => {
  test.use({ key: null });
  test('marks and copying work, and the card offers set-up', async ({ loupe, service }) => {
    const page = await loupe.list('203.0.113.44');
    await expect.poll(() => markedTexts(page)).toEqual(['203.0.113.44']);
    await hover(page, '203.0.113.44', { words: 'no key yet' });
    await press(page, 'Copy defanged');
    await cardIn(page, 'Copied');

    await loupe.optionsPage.close();
    const opened = loupe.context.waitForEvent('page');
    await press(page, 'Add a key');
    await expect((await opened).getByLabel('API key')).toBeVisible();
    await longEnough();
    expect(service.log).toEqual([]);
  });
});
