import { AxeBuilder } from '@axe-core/playwright';
import * as records from '../stand-in/records.js';
import { reportById, searchReports } from '../stand-in/reports.js';
import { KEYS } from '../stand-in/service.js';
import { FILES, SAMPLES, URLS } from '../stand-in/stories.js';
import { hover, press } from './support/cards.js';
import { expect, lookUpIn, test } from './support/fixtures.js';

test.use({ usesOptions: false });

const report = (loupe, value) => loupe.open(`/workbench.html#/lookup/${encodeURIComponent(value)}`);
const section = (page, name) => page.locator('section', { has: page.getByRole('heading', { name, exact: true }) });

async function expectSections(page, expected) {
  for (const [name, words] of Object.entries(expected)) await expect(section(page, name), name).toContainText(words);
}

test('the card and its full report cost one call together, and the raw reply is one click away', async ({
  loupe,
  service,
}) => {
  const page = await loupe.list('203.0.113.44');
  await hover(page, '203.0.113.44');
  const opened = loupe.context.waitForEvent('page');
  await press(page, 'Full report');
  const workbench = await opened;
  await expectSections(workbench, {
    Address:
      /from itUnknown.*to itMalicious.*honeypotNo.*activeNo.*AS64500.*3 on a scale.*Amsterdam, Netherlands.*Data center/,
    Whois: /EXAMPLE-NET.*abuse@example.com/,
    Certificates: /Self-signed.*Expired/,
    Samples: /14\/22.*ExampleLoader/,
  });
  await expect(workbench.getByRole('group', { name: 'Current' })).toContainText(/C2.*confidence 90.*IDC/);
  await expect(workbench.getByRole('group', { name: 'Expired' })).toContainText('Internet scanner (Scanner) expired');
  await expect(workbench.getByRole('group', { name: 'Current' }).getByText('C2')).toHaveAttribute(
    'title',
    /Sends commands to infected machines/,
  );
  await expect(workbench.getByRole('main')).not.toContainText('1970');
  await workbench.getByText('Raw reply').click();
  await expect(workbench.locator('pre')).toContainText('"outbound_verdict": "malicious"');
  expect(service.calls()).toEqual(['/v2/ip/query 203.0.113.44']);

  await workbench.getByRole('button', { name: 'Show open ports' }).click();
  await expectSections(workbench, { 'Open ports': /22sshOpenSSH 9.2/ });
  await workbench.getByRole('button', { name: 'Check for compromise' }).click();
  await expectSections(workbench, {
    'Compromise detection': /may be compromised.*High.*Critical.*Cobalt Strike.*APTNot enough evidence/,
  });
  await workbench.reload();
  await expectSections(workbench, { 'Open ports': 'OpenSSH', 'Compromise detection': 'Critical' });
  expect(service.calls().slice(1)).toEqual(['/v1/community/ip 203.0.113.44', '/v1/ioc/query 203.0.113.44']);
});

test('the popup and the address bar lead to the full report', async ({ loupe }) => {
  const popup = await loupe.popup(await loupe.list('A page'));
  await lookUpIn(popup, 'sync.example.net');
  const opened = loupe.context.waitForEvent('page');
  await popup.getByRole('button', { name: 'Full report' }).dispatchEvent('click');
  await expectSections(await opened, { Domain: 'Newly registered: 4 days' });

  expect(await loupe.worker.evaluate(() => chrome.runtime.getManifest().omnibox.keyword)).toBe('ioc');
  const page = await loupe.list('A page');
  await page.bringToFront();
  await loupe.worker.evaluate(() => chrome.omnibox.onInputEntered.dispatch('203.0.113[.]77', 'currentTab'));
  await expectSections(page, { Address: /honeypotYes/ });
  expect(page.url()).toContain('#/lookup/203.0.113.77');
});

test('a domain’s report shows both spellings and no missing value, its values are pivots, and Back is free', async ({
  loupe,
  service,
}) => {
  const page = await report(loupe, 'pаypal.example.com');
  await expect(section(page, 'Domain').getByRole('cell')).toHaveText([
    'pаypal.example.com',
    'xn--pypal-4ve.example.com',
  ]);
  await expectSections(page, {
    Whois: /Example Registrar.*ns1.example.com/,
    'Passive DNS': /203.0.113.44Example Hosting/,
  });
  await expect(page.getByRole('main')).not.toContainText(/1970|Popularity|Categories/);

  await section(page, 'Passive DNS').getByRole('link', { name: '203.0.113.44' }).click();
  await section(page, 'Address').waitFor();
  await section(page, 'Samples').getByRole('link').click();
  await section(page, 'Network').getByRole('link', { name: 'beacon.example.org' }).click();
  await expect(page.getByRole('dialog', { name: 'beacon.example.org' })).toContainText('Malicious');
  for (const name of ['Processes', 'Address', 'Passive DNS']) {
    await page.goBack();
    await expect(section(page, name)).toBeVisible();
  }
  expect(service.log).toHaveLength(4);

  await lookUpIn(page, 'files.example.org');
  await expectSections(page, { Domain: /Age11 years.*Popularity rank1,840CategoriesFile SharingSubdomains2/ });
  await expect(page.getByRole('heading', { level: 3 })).toHaveText(['Domain', 'Intelligence', 'Passive DNS', 'Whois']);
});

test('a URL’s report has its scan first and its host after', async ({ loupe }) => {
  const page = await report(loupe, 'https://login.example.net/verify');
  await expectSections(page, { Domain: 'Newly registered' });
  await page.getByRole('button', { name: 'Scan', exact: true }).click();
  await expectSections(page, {
    'URL scan': /3\/12.*https:\/\/login.example.net\/o365\//,
    Engines: /engine-1phishing.*Nothing found byengine-4, .*engine-12/,
    Sandbox: /Malicious.*Windows 10/,
    'Downloaded files': 'invoice_0412.xlsm',
    'Response headers': 'Servernginx',
    Domain: 'Newly registered',
  });
  expect(await page.locator('main a:not([href^="#/lookup/"])').count()).toBe(0);
});

test('a file’s report shows its behaviour, and another sandbox run costs one call, once', async ({
  loupe,
  service,
}) => {
  const page = await report(loupe, FILES.loader.md5);
  await expectSections(page, {
    File: /ExampleLoader.*Threat score92.*14\/22/,
    Behaviour: /HighAn Office program starts a shellT1059.001 PowerShell.*MediumStarts itself.*LowReads/,
    Network: /DNS.*beacon.example.org.*HTTP.*GET.*Connections.*8443TCPrundll32.exe/,
    'Dropped files': /upd.dllMalicious/,
    Engines: /^EnginesEngineResultengine-14Example.ExampleLoader/,
    'Static details': /^Static detailsFormatExcel workbook with macros$/,
    Strings: /Auto_OpenProcess 3188/,
  });
  const levels = await section(page, 'Processes')
    .getByRole('listitem')
    .evaluateAll((rows) => rows.map((row) => `${row.ariaLevel} ${row.firstChild.innerText}`));
  expect(levels).toEqual(['1 EXCEL.EXE', '2 powershell.exe', '3 rundll32.exe', '2 splwow64.exe']);

  service.script({ status: 202, msg: ' In Progress' });
  const runs = [
    ['Windows 7, 32-bit, Office 2013', 'Shows an error'],
    ['Windows 10, 64-bit, Office 2016', 'starts a shell'],
  ];
  for (const [label, words] of [...runs, ...runs]) {
    await page.getByLabel('Sandbox run').selectOption({ label });
    await expectSections(page, { Behaviour: words });
  }
  expect(service.log.map(({ parameters }) => parameters.sandbox_type)).toEqual([
    undefined,
    'win7_sp1_enx86_office2013',
    'win7_sp1_enx86_office2013',
  ]);
});

test('10,000 strings and connections are drawn a few at a time, and all can be searched', async ({
  loupe,
  service,
}) => {
  const many = (make) => Array.from({ length: 10_000 }, (_, at) => make(at));
  service.script({
    ...records.fileRecord(SAMPLES[0]),
    strings: { pcap: many((at) => `string number ${at}.`) },
    network: { tcp: many((at) => ({ dst: '203.0.113.44', dport: at + 1 })) },
  });
  const page = await report(loupe, FILES.loader.md5);
  await expectSections(page, { Strings: '15 of 10,000', Network: '15 of 10,000' });
  expect(await page.locator('*').count()).toBeLessThan(1500);
  await page.getByLabel('Search in Strings').fill('NUMBER 9876.');
  await expect(section(page, 'Strings').getByRole('cell')).toHaveText(['string number 9876.', 'Network capture']);
  await section(page, 'Network').getByRole('button', { name: 'Show more' }).click();
  await expectSections(page, { Network: '215 of 10,000' });
});

test('a CVE has its gist on the card and the rest in its report, where only safe links open', async ({
  loupe,
  service,
}) => {
  const card = await hover(await loupe.list('CVE-2031-1044'), 'CVE-2031-1044');
  expect(card.text).toContain('runs commands from a header. CVSS 9.8. Exploited in the wild. A fix is available.');
  const page = await report(loupe, 'CVE-2031-1044');
  await expectSections(page, {
    Scores: /CVSS 39.8CRITICAL/,
    'Affected products': '4.0<=version<4.7',
    Fixes: 'Upgrade to 4.7.',
    'Proofs of concept': 'A one-line exploit',
    References: /javascript:alert.*10.0.0.1/,
  });
  const outward = await page.locator('main a:not([href^="#"])').evaluateAll((links) => links.map(({ href }) => href));
  expect(outward).toEqual([
    'https://vendor.example.com/downloads',
    'https://code.example.org/poc',
    'https://vendor.example.com/advisories/7',
  ]);
  expect(service.log).toHaveLength(1);

  await expect(await lookUpIn(page, 'CVE-2031-9999')).toContainText(/^Unknown.*no report/);
  service.script({ status: 206, msg: 'Beyond daily quotas limitation', data: { items: [] } });
  await expect(await lookUpIn(page, 'CVE-2031-8888')).toContainText(/^Not checked.*daily quota/);
});

test.describe('with a plan that lacks v2', () => {
  test.use({ key: KEYS.older });
  test('the v1 endpoints give the same card and report', async ({ loupe, service }) => {
    const page = await report(loupe, 'login.example.net');
    await expect(page.getByRole('dialog')).toContainText(/^Malicious.*Registered6 days ago.*older v1 report/);
    await expectSections(page, { Intelligence: /Phishing.*ThreatBook Labs/, 'Passive DNS': '203.0.113.44' });
    await expect(await lookUpIn(page, 'sync.example.net')).toContainText('Suspicious');
    await expect(await lookUpIn(page, '203.0.113.44')).toContainText('Malicious');
    await expectSections(page, { 'Open ports': 'OpenSSH' });
    expect(service.log.map(({ path }) => path)).toEqual([
      '/v2/domain/query',
      '/v1/domain/query',
      '/v1/domain/query',
      '/v2/ip/query',
      '/v1/ip/query',
    ]);
  });
});

const MARKUP = '<img src=x class=planted><a class=planted href=//x.test>"\'</a>';
/** The fields that a reply cannot be read without. */
const DECIDING = /^(?:verdict|threat_level|cve_id|id)$/;

/** Puts markup after every text of a reply, and into the keys that are the service's data too. */
function planted(value, key = '') {
  if (typeof value === 'string') return DECIDING.test(key) ? value : value + MARKUP;
  if (Array.isArray(value)) return value.map((each) => planted(each));
  if (typeof value !== 'object' || !value) return value;
  const isKeyedByData = ['result', 'headers', 'strings'].includes(key);
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [isKeyedByData ? name + MARKUP : name, planted(inner, name)]),
  );
}

test('markup in every string of every reply is shown as text', async ({ loupe, service }) => {
  const url = 'https://login.example.net/verify';
  const notInPlan = { status: 401, msg: 'No access to the API' };
  const cases = [
    ['lookup/203.0.113.44', records.ipRecord('203.0.113.44')],
    ['lookup/203.0.113.44:80', records.compromiseRecord('203.0.113.44:80', '203.0.113.44')],
    ['lookup/login.example.net', records.domainRecord('login.example.net')],
    [`lookup/${encodeURIComponent(url)}`, records.urlRecord(url, URLS[url])],
    [`lookup/${FILES.loader.md5}`, records.fileRecord(SAMPLES[0])],
    ['lookup/CVE-2031-1044', records.vulnerabilityRecord('CVE-2031-1044')],
    ['reports', searchReports({})],
    ['reports/9001', reportById('9001')],
    ['lookup/beacon.example.org', records.olderDomainRecord('beacon.example.org'), notInPlan],
    ['lookup/203.0.113.77', records.olderIpRecord('203.0.113.77'), notInPlan],
  ];
  for (const [route, body, ...before] of cases) {
    service.script(...before, planted(body));
    const calls = service.log.length + before.length + 1;
    const page = await loupe.open(`/workbench.html#/${route}`);
    if (route.includes('https')) await page.getByRole('button', { name: 'Scan', exact: true }).click();
    await expect.poll(() => service.log.length, { message: route }).toBe(calls);
    await expect(page.locator('.report-section, .results').filter({ hasText: MARKUP }).first(), route).toBeVisible();
    if (route !== 'reports') {
      await page.getByText('Raw reply').first().click();
      await expect(page.locator('pre')).toContainText('class=planted');
    }
    expect(await page.locator('.planted, main img').count(), route).toBe(0);
    await page.close();
  }
});

test('the gallery shows every state in both themes, with green only for Benign and no accessibility fault', async ({
  loupe,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'off');
  const page = await loupe.visit('gallery.html');
  const surfaces = [];
  for (const name of ['light', 'dark']) {
    const theme = page.getByRole('region', { name, exact: true });
    await expect(theme.locator('figure').nth(80)).toBeVisible();
    expect(await theme.locator('figcaption:only-child').count()).toBe(0);
    await expect(theme.locator('figure:has(header .pill.benign) figcaption')).toHaveText([
      'Benign',
      'Benign and shared',
    ]);
    surfaces.push(
      await theme
        .locator('.card')
        .first()
        .evaluate((card) => getComputedStyle(card).backgroundColor),
    );
  }
  expect(surfaces).toEqual(['rgb(255, 255, 255)', 'rgb(26, 29, 36)']);
  const { violations } = await new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => `${id} at ${nodes[0].html}`)).toEqual([]);
});

test('names and import hashes are not lookup links, but hosts and file hashes are', async ({ loupe, service }) => {
  const imphash = 'f34d5f2d4577ed6d9ceec516c1f5a744';
  service.script({ data: { verdict: 'malicious', basic: { carrier: 'Example.com, Inc.' } } });
  const page = await loupe.open('/workbench.html#/lookup/198.51.100.7');
  await expect(page.locator('.report-section').getByText('Example.com, Inc.')).toBeVisible();
  await expect(page.locator('a.pivot')).toHaveCount(0);

  const summary = { threat_level: 'malicious', sample_sha256: 'a1'.repeat(32) };
  const details = { pe_basic: { import_hash: imphash } };
  service.script({
    data: { summary, multiengines: { result: { 'Scan.example.net': 'Trojan.Agent.cc' } }, static: { details } },
  });
  await lookUpIn(page, summary.sample_sha256);
  for (const text of [imphash, 'Scan.example.net']) await expect(page.getByText(text)).toBeVisible();
  await expect(page.locator('a.pivot')).toHaveText([summary.sample_sha256]);
});
