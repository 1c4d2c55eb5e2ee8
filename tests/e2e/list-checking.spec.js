import { KEYS } from '../stand-in/service.js';
import { FILES } from '../stand-in/stories.js';
import { hover } from './support/cards.js';
import { expect, gate, longEnough, test } from './support/fixtures.js';
import {
  checkButton,
  exported,
  finished,
  hosts,
  pasted,
  reopened,
  rowsOf,
  valuesIn,
  verdictsIn,
} from './support/lists.js';

test.use({ usesOptions: false });

const answers = (count) => Array.from({ length: count }, () => ({}));
const button = (page, name) => page.getByRole('button', { name, exact: true });

test('the cost is said first, and the run makes just those calls, worst first', async ({ loupe, service }) => {
  await loupe.ask({ type: 'look-up', indicator: { type: 'domain', value: 'files.example.org' }, action: 'click' });
  const page = await pasted(loupe, [
    'files.example.org',
    'https://files.example.org/guide.pdf',
    '10.20.4.17',
    'http://wiki.corp/page',
    'sync.example.net',
    'https://login.example.net/a',
    'https://login.example.net/b',
    '203.0.113.44:8443',
    '203.0.113.44',
    FILES.unseen.sha256,
    'CVE-2031-1044',
  ]);
  await expect(page.getByText('2 cached · 2 internal, never sent · 6 lookups to make')).toBeVisible();
  await page.getByLabel('Choose CVE-2031-1044').uncheck();
  await expect(checkButton(page)).toHaveText('Check 10 (5 lookups)');
  expect(service.log).toHaveLength(1);

  await checkButton(page).click();
  await finished(page, 5);
  expect(service.calls().slice(1).toSorted()).toEqual([
    '/v1/ioc/query 203.0.113.44:8443',
    '/v2/domain/query login.example.net',
    '/v2/domain/query sync.example.net',
    `/v2/file/query ${FILES.unseen.sha256}`,
    '/v2/ip/query 203.0.113.44',
  ]);
  expect((await rowsOf(page)).map(({ verdict, why }) => `${verdict}: ${why}`)).toEqual(
    [
      'Host malicious: Phishing, registered',
      'Host malicious: Phishing',
      'Malicious: Reputation malicious: C2, Cobalt Strike, Data centre; contact suggests compromise',
      'Malicious: C2, Cobalt Strike',
      'Suspicious: Suspicious Website, New domain, registered',
      'Unknown: Host benign: allow-listed by the service; URL not scanned',
      'Unknown: The service has no report',
      'Not checked: Not looked up',
      'Benign: Allow-listed by the service',
      'Not sent: Internal: a private address',
      'Not sent: Internal: a name outside the public DNS',
    ].map((words) => expect.stringContaining(words)),
  );
  await expect(page.getByText('All checked')).toBeVisible();

  await page.getByLabel('Search the list').fill('cobalt');
  expect(await valuesIn(page)).toEqual(['203.0.113.44:8443', '203.0.113.44']);
  await page.getByLabel('Search the list').fill('example[.]net');
  await page.getByLabel('Type').selectOption({ label: 'URLs (4)' });
  await page.getByRole('button', { name: 'Sort by Indicator' }).dblclick();
  expect(await valuesIn(page)).toEqual(['https://login.example.net/b', 'https://login.example.net/a']);
  const [report] = await Promise.all([
    loupe.context.waitForEvent('page'),
    page.getByRole('link', { name: 'https://login.example.net/b' }).click(),
  ]);
  await expect(report.getByRole('dialog')).toContainText('Host malicious');
  expect(service.log).toHaveLength(6);

  // The list keeps its answers when the cache has gone, and never shows them for another service.
  await loupe.ask({ type: 'clear-cache' });
  await page.reload();
  await expect
    .poll(() => verdictsIn(page))
    .toMatchObject({ '203.0.113.44': 'Malicious last known', 'files.example.org': 'Benign last known' });
  await loupe.ask({ type: 'connect', address: `${service.address}/other`, key: KEYS.premium });
  await expect.poll(() => verdictsIn(page)).toMatchObject({ '203.0.113.44': 'Not checked' });
});

test('compromise detection and scans are the user’s choice, and a URL that names someone is not scanned', async ({
  loupe,
  service,
}) => {
  const urls = ['https://files.example.org/slow', 'https://login.example.net/?to=ann%40example.com'];
  const page = await pasted(loupe, ['203.0.113.44:8443', '198.51.100.9', ...urls]);
  await page.getByLabel('Compromise detection').check();
  await page.getByLabel('Scan whole URLs').check();
  await expect(page.getByText('1 URL with an e-mail address')).toBeVisible();
  await expect(checkButton(page)).toHaveText('Check 4 (5 lookups)');
  await checkButton(page).click();
  await finished(page, 5, 20_000);
  expect([...new Set(service.calls())].toSorted()).toEqual([
    '/v1/ioc/query 198.51.100.9',
    '/v1/ioc/query 203.0.113.44:8443',
    '/v1/ioc/query files.example.org',
    '/v1/ioc/query login.example.net',
    `/v2/url/query ${urls[0]}`,
  ]);
  expect(await verdictsIn(page)).toMatchObject({
    '203.0.113.44:8443': 'Malicious',
    '198.51.100.9': 'Unknown',
    [urls[0]]: 'Suspicious',
  });
  await expect(page.getByRole('row', { name: '198.51.100.9' })).toContainText('no sign of compromise');
});

test.describe(() => {
  test.use({ key: KEYS.free });
  test('what the plan cannot serve is counted, and not asked for', async ({ loupe, service }) => {
    await loupe.ask({ type: 'test-connection' });
    const before = service.log.length;
    const page = await pasted(loupe, ['203.0.113.44', 'sync.example.net', FILES.loader.md5]);
    await expect(page.getByText('2 not in your plan · 1 lookup to make')).toBeVisible();
    await checkButton(page).click();
    await finished(page, 1);
    expect(service.calls().slice(before)).toEqual(['/v1/community/ip 203.0.113.44']);
    await expect(page.getByRole('row', { name: 'sync.example.net' })).toContainText('Your plan does not include');
  });
});

test(
  '1,000 indicators finish across a closed tab, a worker stop, a 429, a spent quota and a restart',
  { tag: '@slow' },
  async ({ loupe, service }) => {
    test.setTimeout(180_000);
    const values = hosts(1000);
    const [held, spent] = [gate(), { status: 429, msg: 'Beyond daily quotas limitation' }];
    const limited = { status: 429, msg: 'Beyond rate limitation', headers: { 'Retry-After': '1' } };
    service.script(
      ...answers(201),
      { until: held.until },
      { until: held.until },
      ...answers(200),
      limited,
      ...answers(301),
      spent,
    );
    const first = await pasted(loupe, values);
    await checkButton(first).click();
    await expect(first.getByRole('progressbar')).toBeVisible();
    await first.close();

    await expect.poll(() => service.log.length, { timeout: 40_000 }).toBe(203);
    const cutOff = service.log.slice(-2).map(({ subject }) => subject);
    // Both of the list's calls hang, and a hover is answered all the same.
    expect((await hover(await loupe.list('203.0.113.44'), '203.0.113.44')).verdict).toBe('Malicious');
    await loupe.stopWorker();
    held.open();
    const second = await reopened(loupe, 'Pasted text');
    await expect(second.getByRole('alert').filter({ hasText: 'daily quota' })).toBeVisible({ timeout: 60_000 });
    const paused = service.log.length;
    await longEnough();
    expect(service.log).toHaveLength(paused);

    await button(second, 'Resume').click();
    await expect.poll(() => service.log.length).toBeGreaterThan(paused + 20);
    await button(second, 'Pause').click();
    await expect(second.getByText('Paused')).toBeVisible();
    await longEnough();
    const [last, count] = [gate(), service.log.length];
    service.script({ until: last.until }, { until: last.until });
    await button(second, 'Resume').click();
    await expect.poll(() => service.log.length).toBe(count + 2);
    cutOff.push(...service.log.slice(-2).map(({ subject }) => subject));
    await loupe.restart();
    last.open();

    const page = await reopened(loupe, 'Pasted text');
    await finished(page, 1000, 60_000);
    const { indicators } = JSON.parse((await exported(page, 'JSON')).buffer);
    expect(indicators.filter(({ verdict }) => verdict === 'Unknown').map(({ indicator }) => indicator)).toEqual(values);
    const subjects = service.log.map(({ subject }) => subject);
    const repeated = subjects.filter((subject, at) => subjects.indexOf(subject) !== at);
    const refused = service.log.filter(({ status }) => status === 429).map(({ subject }) => subject);
    expect(refused).toHaveLength(2);
    expect(repeated.toSorted()).toEqual([...cutOff, ...refused].toSorted());
  },
);

test('a refused key pauses the run, failed rows can be retried, and cancel ends it', async ({ loupe, service }) => {
  await loupe.connect(service, KEYS.expired);
  const page = await pasted(loupe, hosts(6));
  await checkButton(page).click();
  await expect(page.getByRole('alert')).toContainText('The key has expired');
  expect(service.log).toHaveLength(1);

  await loupe.connect(service, KEYS.premium);
  const fault = { status: 500, msg: 'System error' };
  service.script(fault, fault, fault, { raw: '{"data":' });
  await button(page, 'Resume').click();
  await finished(page, 6, 20_000);
  await page.getByLabel('Verdict', { exact: true }).selectOption('failed');
  expect(await valuesIn(page)).toEqual(hosts(2));
  const before = service.log.length;
  await page.getByRole('button', { name: 'Retry failed lookups (2 lookups)' }).click();
  await finished(page, 2);
  expect(service.log).toHaveLength(before + 2);
  await expect(page.getByText('No row matches')).toBeVisible();

  const held = gate();
  service.script({ until: held.until });
  await page.getByLabel('Indicators').fill('a.example.org b.example.org c.example.org');
  await checkButton(page).click();
  await expect.poll(() => service.log.length).toBe(before + 3);
  await button(page, 'Cancel').click();
  await expect(page.getByText('Cancelled')).toBeVisible();
  held.open();
  await expect(checkButton(page)).toHaveText('Check 3 (2 lookups)');
  expect(service.log).toHaveLength(before + 3);
});

test(
  'a list of 100,000 rows draws only what is in view, and reaches its last row',
  { tag: '@slow' },
  async ({ loupe }) => {
    const page = await loupe.open('/workbench.html#/bulk');
    const buffer = Buffer.from(hosts(100_000).join('\n'));
    await page.getByLabel('File', { exact: true }).setInputFiles({ name: 'all.txt', mimeType: 'text/plain', buffer });
    await expect(checkButton(page)).toHaveText('Check 100,000 (100,000 lookups)', { timeout: 60_000 });
    expect((await rowsOf(page)).length).toBeLessThan(60);
    await page.locator('.scroller').evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
    await page.getByLabel('Choose host-99999.example.com').uncheck();
    await expect(checkButton(page)).toHaveText('Check 99,999 (99,999 lookups)');
    await page.getByLabel('Search the list').fill('host-54321.');
    await expect.poll(() => valuesIn(page)).toEqual(['host-54321.example.com']);
  },
);
