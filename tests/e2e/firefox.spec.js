import { createHash, randomBytes } from 'node:crypto';
import { findFirefox } from '../../scripts/find-browser.js';
import { FEED_STORIES, packageOf } from '../stand-in/feeds.js';
import { KEYS, startService } from '../stand-in/service.js';
import { chooseFile, FIREFOX_BUILD, press, showsText, startFirefox } from './support/firefox.js';
import { expect, longEnough, test as base } from './support/fixtures.js';
import { markedTexts, marksIn, toneOf } from './support/marks.js';

const test = base.extend({
  firefox: async ({ service }, use) => {
    const firefox = await startFirefox();
    await firefox.ask({ type: 'connect', address: service.address, key: KEYS.premium });
    await use(firefox);
    await firefox.browser.close();
  },
});

test.skip(!findFirefox(), 'needs Firefox');

/** It also measures the headers by which a hardened MISP refuses a search. */
async function checkOtherSources(firefox, sources, lists) {
  const known = { type: 'look-up', indicator: { type: 'ipv4', value: '198.51.100.7' }, action: 'click' };
  await firefox.ask({ type: 'subscribe', lists: [{ address: lists.put('/list.txt', '198.51.100.0/24\n') }] });
  await expect.poll(() => firefox.ask({ type: 'subscriptions' })).toMatchObject([{ entries: 1 }]);
  await sources.connect(firefox, ['misp', 'virustotal', 'urlhaus']);
  const { findings } = await firefox.ask({ ...known, sources: ['misp', 'virustotal', 'urlhaus'] });
  expect(findings.filter(({ outcome }) => outcome.state === 'assessed')).toHaveLength(4);
  const headersOf = (id) => sources.log.find((call) => call.id === id).headers;
  expect(headersOf('misp')['sec-fetch-site']).toBe('same-origin');
  expect(headersOf('misp').origin).toMatch(/^moz-extension:/);
  expect(headersOf('virustotal').origin).toBeUndefined();
  await firefox.ask({ type: 'disconnect-source', id: 'misp' });
}

const STRICT = {
  'Content-Security-Policy': "default-src 'none'; style-src 'none'; require-trusted-types-for 'script'",
};

test(
  'in Firefox, marks, cards, the popup, feeds and a list do the main job',
  { tag: '@slow' },
  async ({ firefox, service, site, sources, lists }) => {
    const { ask, open, card } = firefox;
    await checkOtherSources(firefox, sources, lists);
    const shadow = '<div><template shadowrootmode=open><p>login.example.net</p></template></div>';
    const page = await open(
      site.serve(`<!doctype html><p>203.0.113.44 <b>sync</b>[.]example.net<p>10.0.0.1 203.0.113.77${shadow}`, {
        headers: STRICT,
      }),
    );
    await expect
      .poll(async () => (await marksIn(page)).map(({ text }) => text))
      .toEqual(['203.0.113.44', 'sync', '[.]example.net', '203.0.113.77', 'login.example.net']);
    const lineIn = () =>
      getComputedStyle(document.querySelector('div').shadowRoot.firstChild, '::highlight(loupe-found)')
        .textDecorationLine;
    expect(await page.evaluate(lineIn)).toBe('underline');

    const { box } = (await marksIn(page))[0];
    await page.mouse.move(box.x + 20, box.y + 6, { steps: 3 });
    await expect.poll(card).toMatchObject({ text: expect.stringMatching(/^Malicious.*Cobalt Strike/), width: 372 });
    await expect.poll(() => toneOf(page, '203.0.113.44')).toBe('malicious');
    expect(service.calls()).toEqual(['/v2/ip/query 203.0.113.44']);
    await page.keyboard.press('Escape');
    await expect.poll(card).toBe(null);

    await ask({ type: 'set-site', rule: { origin: site.origin(), subdomains: false, level: 'console' } });
    const feeds = await open('/workbench.html#/feeds');
    await chooseFile(feeds, 'Import a package', 'team.zip', packageOf(FEED_STORIES['ip-reputation']));
    await showsText(feeds, 'team.zip: 1 value listed');
    service.publish('ioc', 'full', FEED_STORIES.ioc);
    await feeds.evaluate(() => document.querySelector('input[type=checkbox]').click());
    await page.bringToFront();
    for (const value of ['203.0.113.77', 'login.example.net'])
      await expect.poll(() => toneOf(page, value)).toBe('malicious');

    const tabId = await firefox.options.evaluate(async () => (await chrome.tabs.query({ active: true }))[0].id);
    await ask({ type: 'take-page', tabId });
    const list = await firefox.pageAt('#/bulk/');
    await showsText(list, '3 in feeds · 1 internal, never sent · 1 lookup to make');
    await press(list, 'Check');
    await showsText(list, '1 of 1 lookup done · 3 malicious · 1 suspicious');
    await chooseFile(list, 'File', 'export.csv', Buffer.from('\ufeffhost;seen\r\nbeacon.example.org;1', 'utf16le'));
    await showsText(list, 'beacon.example.org');
    await list.evaluate(() => {
      HTMLAnchorElement.prototype.click = function () {
        window.saved = fetch(this.href).then((response) => response.text());
      };
    });
    await press(list, 'Export');
    await press(list, 'CSV');
    expect(await list.evaluate(() => saved)).toContain('beacon.example.org,domain,Not checked');

    const popup = await open('/popup.html');
    await showsText(popup, 'Recent');
    await popup.evaluate(() => {
      const field = document.querySelector('[aria-label=Indicator]');
      field.value = 'files.example.org';
      field.dispatchEvent(new Event('input'));
      setTimeout(() => field.form.requestSubmit(), 100);
    });
    await showsText(popup, 'Allow-listed');

    const filled = await open(site.serve('<!doctype html><iframe></iframe><iframe src="about:blank"></iframe>'));
    await filled.evaluate(() => [0, 1].forEach((at) => (frames[at].document.body.textContent = '198.51.100.9')));
    const marksInFrames = () => [0, 1].map((at) => frames[at].CSS.highlights.get('loupe-suspicious')?.size);
    await expect.poll(() => filled.evaluate(marksInFrames)).toEqual([1, 1]);

    await ask({ type: 'set-site', rule: { origin: site.origin(), subdomains: false, level: 'off' } });
    const off = await open(site.serve('<p>203.0.113.44'));
    await longEnough();
    expect(await off.evaluate(() => [CSS.highlights.size, document.adoptedStyleSheets.length])).toEqual([0, 0]);

    // A tab that is open during an update loses the old marks and gets new ones.
    const old = await open(site.serve('<p>192.0.2.53', { host: 'open.example.test' }));
    await expect.poll(() => toneOf(old, '192.0.2.53')).toBe('found');
    await firefox.browser.installExtension(FIREFOX_BUILD);
    await old.evaluate(() => (document.querySelector('p').textContent = '192.0.2.54'));
    await expect.poll(() => markedTexts(old)).toEqual(['192.0.2.54']);
    expect(await old.evaluate(() => document.adoptedStyleSheets.length)).toBe(1);
  },
);

test(
  'in Firefox, the popup sends files to the workbench, where one is uploaded once and no redirect is followed',
  { tag: '@slow' },
  async ({ firefox, service }) => {
    await press(await firefox.open('/popup.html'), 'Check or upload a file');
    const page = await firefox.pageAt('#/files');
    const [bytes, elsewhere] = [randomBytes(2e6), await startService()];
    await chooseFile(page, 'File', 'sample.exe', bytes);
    await expect.poll(async () => (await firefox.ask({ type: 'files' }))[0]?.stage.name).toBe('waiting');
    const uploads = () => service.log.filter(({ path }) => path === '/v2/file/upload');

    for (const [at, fault] of [
      { drop: true },
      { status: 307, headers: { Location: `${elsewhere.address}/v2/file/upload` } },
    ].entries()) {
      service.script(fault);
      await press(page, 'Upload');
      await expect.poll(() => uploads().length).toBeGreaterThan(at);
      await expect.poll(async () => (await firefox.ask({ type: 'files' }))[0].stage.name).toBe('failed');
      expect(uploads()).toHaveLength(at + 1);
    }
    expect(elsewhere.log).toEqual([]);
    elsewhere.close();

    await press(page, 'Upload');
    await showsText(page, 'Full report', 40_000);
    expect(uploads().at(-1).file).toMatchObject({
      name: 'sample.exe',
      sha256: createHash('sha256').update(bytes).digest('hex'),
    });
  },
);

test(
  'in Firefox, a closed root gets marks and styles only on a Console site, and Off takes styles out of every root',
  { tag: '@slow' },
  async ({ firefox: { ask, open }, site }) => {
    const setLevel = (level) => ask({ type: 'set-site', rule: { origin: site.origin(), subdomains: false, level } });
    const page = await open(
      site.serve(`<!doctype html><div id=closed></div><div id=open></div><script>
      const roots = [...document.querySelectorAll('div')].map((host) => host.attachShadow({ mode: host.id }));
      roots[0].append('203.0.113.44');
      roots[1].append('203.0.113.77');
      window.sheets = () => roots.map((root) => root.adoptedStyleSheets.length);
    </script>`),
    );
    const state = async () => [(await marksIn(page)).length, await page.evaluate(() => sheets())];
    await expect.poll(state).toEqual([1, [0, 1]]);
    await setLevel('console');
    await expect.poll(state).toEqual([2, [1, 1]]);
    await setLevel('mark');
    await expect.poll(state).toEqual([1, [0, 1]]);
    await setLevel('off');
    await expect.poll(state).toEqual([0, [0, 0]]);
  },
);
