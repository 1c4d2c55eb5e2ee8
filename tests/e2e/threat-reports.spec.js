import { day } from '../stand-in/details.js';
import { KEYS } from '../stand-in/service.js';
import { hover, press } from './support/cards.js';
import { expect, longEnough, test } from './support/fixtures.js';
import { choose } from './support/lists.js';

test.use({ usesOptions: false });

const CAMPAIGN = 'Invoice lures deliver ExampleLoader to European hospitals';
const titles = (page) => page.getByRole('region', { name: 'Results' }).getByRole('heading');

async function search(page, keywords) {
  await page.getByLabel('Keywords').fill(keywords);
  await page.keyboard.press('Enter');
}

async function searchWithEveryFilter(page) {
  await expect(titles(page)).toHaveCount(20);
  await page.getByText('Filters', { exact: true }).click();
  for (const name of [
    'Critical',
    'High',
    'Phishing',
    'Incident Analysis',
    'With IOCs',
    'With CVEs',
    'With detection rules',
    'From the vendor’s own lab',
  ]) {
    await page.getByLabel(name, { exact: true }).check();
  }
  const texts = {
    'Threat actors': 'Example Panda, Example Bear',
    'Target countries': 'France',
    'Target country codes': 'fr',
    'Target industries': 'Healthcare',
    'Target organisations': 'Example Clinic',
    'Target products': 'Example Gateway',
    'Industry of the organisation': 'Healthcare',
    'Country code of its headquarters': 'FR',
    'Published from': day(2),
    'Published until': day(2),
  };
  for (const [name, text] of Object.entries(texts)) await page.getByLabel(name, { exact: true }).fill(text);
  await search(page, 'invoice lures');
  await expect(titles(page)).toHaveText([CAMPAIGN]);
}

const DAYS = () => ({ published_from: `${day(2)}T00:00:00Z`, published_to: `${day(2)}T23:59:59Z` });

test('every filter goes out under its wire name, and the search can be bookmarked', async ({ loupe, service }) => {
  const page = await loupe.open('/workbench.html#/reports');
  await searchWithEveryFilter(page);
  const { body } = service.log.at(-1);
  expect(body).toEqual({
    query: 'invoice lures',
    limit: 20,
    threat_type_list: ['Phishing'],
    severity_list: ['critical', 'high'],
    category_list: ['Incident Analysis'],
    threat_actor_list: ['Example Panda', 'Example Bear'],
    target_region_list: ['France'],
    target_region_code: ['FR'],
    target_industry_list: ['Healthcare'],
    target_org_list: ['Example Clinic'],
    target_product_list: ['Example Gateway'],
    industry_of_target_org: ['Healthcare'],
    hq_region_of_target_org: ['FR'],
    has_iocs: true,
    has_cves: true,
    has_rules: true,
    from_tb_lab: true,
    ...DAYS(),
  });

  const bookmark = page.url();
  await loupe.restart();
  const again = await loupe.open(bookmark);
  await expect(titles(again)).toHaveText([CAMPAIGN]);
  expect(service.log.at(-1).body).toEqual(body);
  await again.getByText('17 in use').click();
  await expect(again.getByLabel('Threat actors')).toHaveValue('Example Panda; Example Bear');
  await expect(again.getByLabel('Critical')).toBeChecked();
});

test.describe('with a plan that lacks v3', () => {
  test.use({ key: KEYS.older });
  test('the v2 list serves, and says which filters it does not have', async ({ loupe, service }) => {
    const page = await loupe.open('/workbench.html#/reports');
    await searchWithEveryFilter(page);
    await expect(
      page.getByText('cannot filter by: Target country codes, Industry of the organisation, Country code of its'),
    ).toBeVisible();
    expect(service.log.map(({ method, path }) => `${method} ${path}`)).toEqual([
      'POST /v3/reports/list',
      'GET /v2/reports/list',
      'GET /v2/reports/list',
    ]);
    expect(service.log.at(-1).parameters).toEqual({
      query: 'invoice lures',
      limit: '20',
      threat_type: 'Phishing',
      severity: 'critical,high',
      category: 'Incident Analysis',
      threat_actor: 'Example Panda,Example Bear',
      target_region: 'France',
      target_industry: 'Healthcare',
      target_org: 'Example Clinic',
      target_product: 'Example Gateway',
      has_iocs: 'true',
      has_cves: 'true',
      has_rules: 'true',
      from_tb_lab: 'true',
      ...DAYS(),
    });
  });
});

test('pages follow the cursor and show the total, and are cached briefly', async ({ loupe, service }) => {
  const page = await loupe.open('/workbench.html#/reports');
  const steps = [
    ['Next page', '21–40 of 45'],
    ['Next page', '41–45 of 45'],
    ['Previous page', '21–40 of 45'],
    ['Previous page', '1–20 of 45'],
  ];
  for (const [name, range] of steps) {
    await page.getByRole('link', { name }).click();
    await expect(page.getByRole('status')).toContainText(new RegExp(`^${range}`));
    await expect(page.getByRole('link', { name: 'Next page' })).toHaveCount(range.startsWith('41') ? 0 : 1);
  }
  expect(service.log.map(({ body }) => body.cursor)).toEqual([undefined, 'after-20', 'after-40']);
  await loupe.skipHours(1);
  await page.reload();
  await expect.poll(() => service.log.length).toBe(4);
});

test('an empty result, a 204, a failure and a bad filter each say what they are', async ({ loupe, service }) => {
  service.script({ data: { total: 0, items: [], cursor: '' } });
  const page = await loupe.open('/workbench.html#/reports?query=first');
  await expect(page.getByText('No report matches')).toBeVisible();
  service.script({ data: { odd: true } }, { status: 429, msg: 'Beyond monthly quotas limitation' });
  await search(page, 'nothing like this');
  for (const words of ['cannot be read', 'monthly quota is spent']) {
    await expect(page.getByText(words)).toBeVisible();
    await page.getByRole('button', { name: 'Try again' }).click();
  }
  await expect(page.getByText('No report matches')).toBeVisible();
  await page.goto(`${loupe.home}/workbench.html#/reports?regionCode=France`);
  await expect(page.getByRole('alert')).toContainText('“France” is not a two-letter country code');
  for (const id of ['1', '..']) {
    await page.goto(`${loupe.home}/workbench.html#/reports/${id}`);
    await expect(page.getByText('No such report')).toBeVisible();
  }
  expect(service.calls().slice(4)).toEqual(['/v2/reports/1']);
});

test('a report shows its summary, targets, techniques, CVEs, rules and indicators, which are pivots', async ({
  loupe,
}) => {
  const page = await loupe.open('/workbench.html#/reports');
  await page.getByRole('link', { name: CAMPAIGN }).click();
  for (const words of [
    'mailed workbooks',
    'Example Clinic',
    'T1566.001 Spearphishing Attachment',
    'CVE-2031-1044',
    'rule example_loader',
    'Block macros',
  ]) {
    await expect(page.getByRole('main')).toContainText(words);
  }
  await page.getByRole('link', { name: '203.0.113.44' }).click();
  await expect(page.getByRole('dialog')).toContainText('Malicious');
  await choose(page, 'Open in', 'Reports that mention this');
  await expect(titles(page)).toHaveText([CAMPAIGN]);
  await page.goBack();
  await page.goBack();
  await expect(page.getByRole('heading', { name: CAMPAIGN })).toBeVisible();
});

test('the card, the menu and the popup lead to reports, and a URL is searched by its host', async ({
  loupe,
  service,
}) => {
  const page = await loupe.list('https://login.example.net/verify?u=amy');
  await hover(page, 'https://login.example.net/verify?u=amy');
  for (const open of [
    () => press(page, 'Reports that mention this'),
    () => loupe.menu(page, 'reports', { selectionText: ' Example  Panda' }),
  ]) {
    const opened = loupe.context.waitForEvent('page');
    await open();
    await expect(titles(await opened)).toHaveText([CAMPAIGN]);
  }
  const popup = await loupe.popup(page);
  await longEnough();
  expect(service.log.slice(1).map(({ body }) => body.query)).toEqual(['login.example.net', 'Example Panda']);
  await popup.getByRole('button', { name: 'Show the latest' }).click();
  await expect(popup.getByRole('link', { name: CAMPAIGN })).toHaveAttribute('href', '/workbench.html#/reports/9001');
});

test('a search’s text passes the guard, in the keywords and in the filters', async ({ loupe, service }) => {
  await loupe.change({ ownDomains: ['example.com'] });
  const page = await loupe.open('/workbench.html#/reports?org=vpn.example.com');
  await expect(page.getByText('“vpn.example.com” is in one of your own domains')).toBeVisible();
  await page.goto(`${loupe.home}/workbench.html#/reports?query=beacon from 10.1.2.3`);
  await expect(page.getByText('“10.1.2.3” is a private address')).toBeVisible();
  await search(page, 'lateral movement to dc1.acme.local');
  await expect(page.getByText('“dc1.acme.local” is a name outside')).toBeVisible();
  expect(service.log).toEqual([]);

  await search(page, 'https://login.example.net/reset?user=amy');
  await expect(page.getByText('Searched for “login.example.net”')).toBeVisible();
  expect(JSON.stringify(service.log)).not.toContain('amy');
});

test('a word that only looks like a host can be searched anyway, and the form sends what it shows', async ({
  loupe,
  service,
}) => {
  const page = await loupe.open('/workbench.html#/reports?query=win.qakbot');
  await expect(page.getByRole('main')).toContainText('“win.qakbot” looks like an internal host');
  expect(service.log).toEqual([]);
  await page.getByRole('button', { name: 'Search anyway' }).click();
  await expect.poll(() => service.log.at(-1)?.body.query).toBe('win.qakbot');

  await page.getByText('Filters', { exact: true }).click();
  await page.getByLabel('Target organisations').fill('Meta Platforms, Inc.');
  await page.getByRole('button', { name: 'Apply filters' }).click();
  await expect.poll(() => service.log.at(-1).body.target_org_list).toEqual(['Meta Platforms, Inc.']);

  await page.getByText('(1 in use)').click();
  await page.getByLabel('Keywords').fill('loader');
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect.poll(() => service.log.at(-1).body).toEqual({ query: 'loader', limit: 20 });

  await search(page, 'dc1.acme.local');
  await expect(page.getByRole('main')).toContainText('stays on this machine');
  await expect(page.getByRole('button', { name: 'Search anyway' })).toHaveCount(0);
});
