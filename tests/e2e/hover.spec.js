import { FILES } from '../stand-in/stories.js';
import { cardIn, cardsIn, hover, more, noCardIn, press } from './support/cards.js';
import { expect, longEnough, test } from './support/fixtures.js';
import { markedTexts, pointAt, pointOf, toneOf } from './support/marks.js';

test.use({ usesOptions: false });

test('each type of indicator, plain or defanged, is marked and gets its verdict from the right endpoint', async ({
  loupe,
  service,
}) => {
  const cases = [
    ['203.0.113[.]44', 'Malicious', 'IPv4', '/v2/ip/query 203.0.113.44'],
    ['2001:0DB8::BAD', 'Malicious', 'IPv6', '/v2/ip/query 2001:db8::bad'],
    ['Sync.Example[.]net', 'Suspicious', 'Domain', '/v2/domain/query sync.example.net'],
    ['files.example.org', 'Benign', 'Allow-listed', '/v2/domain/query files.example.org'],
    ['198.51.100.9', 'Unknown', 'does not mean it is safe', '/v2/ip/query 198.51.100.9'],
    ['hxxps://login[.]example[.]net/verify?to=amy', 'Host malicious', 'Phishing', '/v2/domain/query login.example.net'],
    [FILES.loader.md5, 'Malicious', 'MD5', `/v2/file/query ${FILES.loader.md5}`],
    [FILES.tool.sha1, 'Benign', 'SHA-1', `/v2/file/query ${FILES.tool.sha1}`],
    [FILES.unseen.sha256, 'Unknown', 'No source has a report', `/v2/file/query ${FILES.unseen.sha256}`],
    ['CVE-2031-1044', 'Critical severity exploited', 'Exploited in the wild', '/v2/vulnerability/query CVE-2031-1044'],
  ];
  const page = await loupe.list(...cases.map(([written]) => written));
  await expect.poll(() => markedTexts(page)).toEqual(cases.map(([written]) => written));
  for (const [written, verdict, words] of cases) {
    const card = await hover(page, written, { words });
    expect([card.verdict, card.isGreen], written).toEqual([verdict, verdict === 'Benign']);
  }
  expect(service.calls()).toEqual(cases.map(([, , , call]) => call));
});

test('a card explains its verdict and names the service', async ({ loupe, service }) => {
  const page = await loupe.list('203.0.113.44', '203.0.113.77', 'sync.example.net', FILES.loader.sha256);
  const address = await hover(page, '203.0.113.44');
  expect(address.name).toBe('203.0.113.44');
  expect(address.text).toMatch(
    /Example Hosting, NL.*Cobalt Strike C2\. Data centre\..*ThreatBook Malicious · confidence 90 · just now/,
  );
  const details = await more(page);
  for (const words of [
    'C2 Cobalt Strike Data centre Internet scanner expired',
    'Why C2, confidence 90, updated 3 days ago',
    'Inbound Unknown Outbound Contact suggests compromise',
    'AS64500 Example Hosting · Amsterdam, NL',
    `Service: ${service.host}`,
  ]) {
    expect(details.text).toContain(words);
  }
  expect((await hover(page, '203.0.113.77')).verdict).toBe('Malicious inbound only');
  expect((await hover(page, 'sync.example.net')).text).toContain('New domain. Registered 4 days ago.');
  expect((await hover(page, FILES.loader.sha256)).text).toContain('14 of 22 engines flag it');
});

test('doubt never looks safe', async ({ loupe, service }) => {
  const hidden = 'https://protect-eu.mimecast.com/s/AbCdEfGhIj?domain=files.example.org';
  const page = await loupe.list('https://files.example.org/a.exe', '192.0.2.80', '192.0.2.99', hidden);
  const url = await hover(page, 'https://files.example.org/a.exe', { words: 'Host benign' });
  expect([url.verdict, url.isGreen]).toEqual(['Unknown', false]);
  expect((await hover(page, '192.0.2.80')).text).toContain('content may still be unsafe');
  const disputed = await hover(page, '192.0.2.99', { words: 'yet also labelled Phishing' });
  expect([disputed.verdict, disputed.isGreen]).toEqual(['Benign disputed', false]);

  const calls = service.log.length;
  const wrapper = await hover(page, hidden, { words: 'Destination hidden' });
  expect(wrapper.verdict).toBe('Not checked');
  expect(service.log).toHaveLength(calls);
});

test('a wrapped link is unwrapped here, and only the target’s host is asked about', async ({ loupe, service }) => {
  const wrapped =
    'https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fsync.example.net%2Flogin%3Fid%3D8841&data=05';
  const card = await hover(await loupe.list(wrapped), wrapped, { words: 'from Safe Links' });
  expect([card.name, card.verdict]).toEqual(['https://sync.example.net/login?id=8841', 'Host suspicious']);
  expect(service.calls()).toEqual(['/v2/domain/query sync.example.net']);
});

test('loading a page, passing over a mark and a scripted hover send nothing', async ({ loupe, service, site }) => {
  await loupe.setLevel(site.origin(), 'console');
  await loupe.change({ hoverDelayMs: 1000 });
  const page = await loupe.list('203.0.113.44', 'sync.example.net');
  const { x, y } = await pointOf(page, '203.0.113.44');
  await page.mouse.move(x, y);
  await page.mouse.move(x + 400, y, { steps: 4 });
  await longEnough(1200);
  await page.evaluate(
    ([clientX, clientY]) => {
      for (const type of ['pointerover', 'mouseover', 'pointermove', 'mousemove']) {
        document
          .elementFromPoint(clientX, clientY)
          .dispatchEvent(new PointerEvent(type, { clientX, clientY, bubbles: true, pointerType: 'mouse' }));
      }
    },
    [x, y],
  );
  await longEnough(1500);
  expect(await cardsIn(page)).toEqual([]);
  expect(service.log).toEqual([]);
  expect((await hover(page, '203.0.113.44')).verdict).toBe('Malicious');
});

test('ten hovers of one value cost one call, and none after the browser restarts', async ({ loupe, service }) => {
  const spellings = ['203.0.113.44', '203[.]0[.]113[.]44'];
  const page = await loupe.list(...spellings);
  for (let turn = 0; turn < 10; turn++) expect((await hover(page, spellings[turn % 2])).verdict).toBe('Malicious');
  await loupe.restart();
  expect((await hover(await loupe.list('203.0.113.44'), '203.0.113.44')).verdict).toBe('Malicious');
  expect(service.calls()).toEqual(['/v2/ip/query 203.0.113.44']);
});

test('a card stays while the pointer moves into it, and closes when it leaves or on Escape', async ({ loupe }) => {
  const page = await loupe.list('203.0.113.44');
  const { box } = await hover(page, '203.0.113.44');
  await page.mouse.move(box.x + 100, box.y + 60, { steps: 3 });
  await longEnough();
  expect(await cardsIn(page)).toHaveLength(1);
  await page.mouse.move(900, 600);
  await noCardIn(page);

  await hover(page, '203.0.113.44');
  await page.keyboard.press('Escape');
  await noCardIn(page);
  expect(await page.evaluate(() => document.documentElement.childElementCount)).toBe(2);
});

test('a pinned card stays beside the next one', async ({ loupe }) => {
  const page = await loupe.list('203.0.113.44', '<span style="margin-left:500px">sync.example.net</span>');
  await hover(page, '203.0.113.44');
  await press(page, 'Pin');
  await page.mouse.click(900, 650);
  await pointAt(page, 'sync.example.net');
  await cardIn(page, 'Suspicious');
  expect((await cardsIn(page)).map(({ name }) => name)).toEqual(['203.0.113.44', 'sync.example.net']);
  await page.keyboard.press('Escape');
  await expect.poll(async () => (await cardsIn(page)).map(({ name }) => name)).toEqual(['203.0.113.44']);
  await press(page, 'Close');
  await noCardIn(page);
});

for (const host of ['soc.example.test', 'localhost']) {
  test(`a card copies the value plain and defanged on ${host}`, async ({ loupe, site }) => {
    const page = await loupe.open(
      site.serve('<p>hxxps://login.example[.]net/a</p><textarea style="margin-left:600px"></textarea>', { host }),
    );
    for (const [button, copied] of [
      ['Copy defanged', /^hxxps\[?:\]?\/\/login\[\.\]example\[\.\]net\/a$/],
      ['Copy value', 'https://login.example.net/a'],
    ]) {
      await hover(page, 'hxxps://login.example[.]net/a');
      await press(page, button);
      await cardIn(page, 'Copied');
      await page.locator('textarea').fill('');
      await page.keyboard.press('ControlOrMeta+V');
      await expect(page.locator('textarea')).toHaveValue(copied);
    }
  });
}

test('compromise detection runs by itself for ip:port, on a click for the rest, and always by a setting', async ({
  loupe,
  service,
}) => {
  const page = await loupe.list('203.0.113.44:8443', 'sync.example.net', 'beacon.example.org');
  await hover(page, '203.0.113.44:8443', { words: 'A device that connects to it may be compromised' });
  expect(service.calls().toSorted()).toEqual(['/v1/ioc/query 203.0.113.44:8443', '/v2/ip/query 203.0.113.44']);

  await hover(page, 'sync.example.net');
  expect(service.log).toHaveLength(3);
  await press(page, 'Check for compromise');
  expect((await cardIn(page, 'Connecting to it is no sign of compromise')).verdict).toBe('Suspicious');
  expect(service.calls().slice(3)).toEqual(['/v1/ioc/query sync.example.net']);

  await loupe.change({ autoCompromise: true });
  await hover(page, 'beacon.example.org', { words: 'may be compromised' });
});

test('settings make hover need a key, or only show what is known', async ({ loupe, service }) => {
  const options = await loupe.options();
  await options.getByLabel('Key to hold').selectOption('Shift');
  await options.getByLabel('Look up on hover').uncheck();
  await expect
    .poll(async () => (await loupe.ask({ type: 'status' })).settings)
    .toMatchObject({ hoverKey: 'shift', hoverLooksUp: false });
  const page = await loupe.list('203.0.113.44');
  await pointAt(page, '203.0.113.44');
  await longEnough();
  expect(await cardsIn(page)).toEqual([]);

  await page.keyboard.down('Shift');
  expect((await cardIn(page, 'Nothing was sent')).verdict).toBe('Not checked');
  await page.keyboard.up('Shift');
  expect(service.log).toEqual([]);
  await press(page, 'Look up');
  await cardIn(page, 'Malicious');
  await expect.poll(() => toneOf(page, '203.0.113.44')).toBe('malicious');
});

test('what the service and the page write stays text', async ({ loupe, service }) => {
  const markup = '<img src=x onerror=alert(1)>';
  service.script({
    data: { verdict: 'malicious', threat_types: [markup], whois: { registrar_name: `<a href="x">${markup}</a>` } },
  });
  const page = await loupe.list('https://login.example.net/%3Cb%3E');
  const card = await hover(page, 'https://login.example.net/%3Cb%3E', { words: markup });
  expect(card.elements).not.toContain('img');
  expect(card.elements).not.toContain('a');
});

test('the sample console says that its data is invented, and its live rows are marked', async ({ loupe }) => {
  const page = await loupe.visit('console.html');
  await expect(page.getByText('All data here is invented')).toBeVisible();
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByText('Link clicked in mail').first().click();
  expect((await hover(page, 'hxxps://login[.]example[.]net/verify')).verdict).toBe('Host malicious');
  await expect.poll(() => markedTexts(page)).toContain(FILES.pending.sha256);
});
