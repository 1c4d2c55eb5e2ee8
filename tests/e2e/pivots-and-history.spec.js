import { KEYS } from '../stand-in/service.js';
import { cardIn, hover, press } from './support/cards.js';
import { expect, lookUpIn, test } from './support/fixtures.js';

const namesIn = async (card) => {
  await card.getByRole('button', { name: 'Open in' }).click();
  return card.locator('.pivots').getByRole('menuitem').allInnerTexts();
};

/** The test browser resolves no outside name, so a link to one goes nowhere; its tab still has the address. */
const tabAddresses = (loupe) =>
  loupe.worker.evaluate(async () => (await chrome.tabs.query({})).map(({ url, pendingUrl }) => pendingUrl ?? url));

test('a card opens its value in a site that fits its type, and of a URL only the host', async ({ loupe }) => {
  const page = await loupe.list('https://login.example.net/verify?u=amy');
  await hover(page, 'https://login.example.net/verify?u=amy');
  await press(page, 'Open in');
  await cardIn(page, 'ThreatBook VirusTotal urlscan Shodan AlienVault OTX Talos crt.sh');
  await press(page, 'VirusTotal');
  await expect.poll(() => tabAddresses(loupe)).toContain('https://www.virustotal.com/gui/domain/login.example.net');
  const indicator = { type: 'ipv4', value: '10.0.0.1' };
  expect(
    await loupe.asContentScript(page, { type: 'open', destination: { page: 'pivot', name: 'Shodan', indicator } }),
  ).toEqual({ error: 'This value is not sent to Shodan.' });
});

test('“Open in” comes first on a card with no key, plan or quota', async ({ loupe, service }) => {
  const firstAction = async (value) => (await lookUpIn(loupe.optionsPage, value)).locator('.actions button').first();
  await expect(await firstAction('203.0.113.44')).toHaveText('Full report');
  service.script({ status: 429, msg: 'Beyond daily quotas limitation' });
  await expect(await firstAction('sync.example.net')).toHaveText('Open in');
  await loupe.connect(service, KEYS.free);
  await expect(await firstAction('sync.example.net')).toHaveText('Open in');
  await loupe.ask({ type: 'forget-key' });
  await expect(await firstAction('sync.example.net')).toHaveText('Open in');
});

test('sites can be hidden and added, and an internal value is offered only to an internal site', async ({
  loupe,
  site,
}) => {
  const options = loupe.optionsPage;
  await options.getByLabel('Shodan').uncheck();
  await options.getByLabel('Name of the link').fill('Our SIEM');
  await options.getByLabel('Template of the link').fill('https://{value}/');
  await options.getByRole('button', { name: 'Add link' }).click();
  await expect(options.getByRole('alert')).toContainText('would visit the indicator');
  await options.getByLabel('Template of the link').fill(site.url('frame.html#ip={value}', 'siem.test'));
  await options.getByLabel('For CVEs').uncheck();
  await options.getByRole('button', { name: 'Add link' }).click();
  await expect.poll(async () => (await loupe.ask({ type: 'status' })).settings.ownPivots).toHaveLength(1);

  expect(await namesIn(await lookUpIn(options, '203.0.113.44'))).toEqual([
    'Our SIEM',
    'ThreatBook',
    'VirusTotal',
    'urlscan',
    'AbuseIPDB',
    'GreyNoise',
    'AlienVault OTX',
    'Talos',
  ]);
  expect(await namesIn(await lookUpIn(options, 'CVE-2031-1044'))).not.toContain('Our SIEM');
  const internal = await lookUpIn(options, '10.0.0.1');
  expect(await namesIn(internal)).toEqual(['Our SIEM']);
  const opened = loupe.context.waitForEvent('page');
  await internal.getByRole('menuitem', { name: 'Our SIEM' }).click();
  await expect((await opened).locator('p')).toHaveText('ip=10.0.0.1');
});

test('history lists verdict and time, can be searched, and shows a changed verdict', async ({ loupe, service }) => {
  service.script({ data: { verdict: 'unknown' } });
  for (const value of ['203.0.113.44', 'sync.example.net', '10.0.0.1']) await lookUpIn(loupe.optionsPage, value);
  const page = await loupe.open('/workbench.html#/history');
  const rows = page.locator('tbody tr');
  await expect(rows).toHaveText(['Suspicioussync.example.netjust now', 'Unknown203.0.113.44just now']);

  await loupe.skipHours(72);
  await expect(await lookUpIn(loupe.optionsPage, '203.0.113.44')).toContainText(
    /^Malicious.*Changed since your last look.*It was Unknown/,
  );
  await expect(await lookUpIn(loupe.optionsPage, '203.0.113.44')).not.toContainText('Changed');
  await expect(rows.first()).toContainText('Malicious203.0.113.44Was Unknown');
  for (const [typed, value] of [
    ['changed', '203.0.113.44'],
    ['SYNC.example[.]net', 'sync.example.net'],
    ['malicious', '203.0.113.44'],
  ]) {
    await page.getByLabel('Search the history').fill(typed);
    await expect(rows.getByRole('link')).toHaveText([value]);
  }
  await rows.getByRole('link').click();
  await expect(page.getByRole('dialog')).toContainText('Cobalt Strike');
});

test('history outlasts a restart, and can be turned off and cleared', async ({ loupe }) => {
  await lookUpIn(loupe.optionsPage, '203.0.113.44');
  await expect.poll(async () => (await loupe.ask({ type: 'history', text: '', most: 9 })).total).toBe(1);
  await loupe.restart();
  const page = await loupe.open('/workbench.html#/history');
  await page.getByLabel('Keep a history').click();
  await expect(page.getByLabel('Keep a history')).not.toBeChecked();
  await lookUpIn(loupe.optionsPage, 'sync.example.net');
  await page.reload();
  await expect(page.locator('tbody').getByRole('link')).toHaveText(['203.0.113.44']);
  await page.getByRole('button', { name: 'Clear history' }).click();
  await page.getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('History is off')).toBeVisible();
});
