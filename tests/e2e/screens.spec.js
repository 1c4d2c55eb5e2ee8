import { KEYS, startService } from '../stand-in/service.js';
import { FILES } from '../stand-in/stories.js';
import { hover, press } from './support/cards.js';
import { expect, longEnough, lookUpIn, test } from './support/fixtures.js';

const TYPED = [
  ['  "203.0.113[.]44" ', '203.0.113.44', 'Malicious'],
  ['[2001:db8::bad]:443', '[2001:db8::bad]:443', 'Malicious'],
  ['SYNC.example.net', 'sync.example.net', 'Suspicious'],
  ['hxxps://login[.]example[.]net/verify', 'https://login.example.net/verify', 'Host malicious'],
  [FILES.loader.md5.toUpperCase(), FILES.loader.md5, 'Malicious'],
  [FILES.tool.sha1, FILES.tool.sha1, 'Benign'],
  [`${FILES.unseen.sha256.slice(0, 50)}\n${FILES.unseen.sha256.slice(50)}`, FILES.unseen.sha256, 'Unknown'],
  ['cve-2031-1044', 'CVE-2031-1044', 'Critical severity'],
  ['203.0.113.44\nsync.example.net', '2 indicators', 'Suspicious'],
  ['hello there', 'No indicator found', 'There is no domain'],
];

for (const name of ['popup', 'options']) {
  test(`the ${name} looks up whatever is typed or pasted`, async ({ loupe }) => {
    const screen = name === 'popup' ? await loupe.popup(await loupe.list('A page')) : loupe.optionsPage;
    for (const [typed, cardName, verdict] of TYPED) {
      const card = await lookUpIn(screen, typed);
      await expect(card).toHaveAccessibleName(cardName);
      await expect(card).toContainText(verdict);
    }
  });
}

test('the popup shows recent lookups and today’s count, and reopening one is free', async ({ loupe, service }) => {
  const page = await loupe.list('203.0.113.44', 'sync.example.net');
  for (const value of ['203.0.113.44', 'sync.example.net']) await hover(page, value);
  const popup = await loupe.popup(page);
  await expect(popup.getByLabel('Indicator')).toBeFocused();
  await expect(popup.getByRole('contentinfo')).toContainText('2 lookups today');
  const recent = popup.getByRole('list', { name: 'Recent' }).getByRole('button');
  await expect(recent).toHaveText([/sync.example.net\s*Suspicious/, /203.0.113.44\s*Malicious/]);
  await recent.last().click();
  await expect(popup.getByRole('dialog')).toContainText('Cobalt Strike');
  expect(service.log).toHaveLength(2);
});

test.describe('on first run', () => {
  test.use({ key: null });

  test('options opens with no address, and takes pasted spaces, a trailing slash and a path prefix', async ({
    loupe,
  }) => {
    const gateway = await startService({ prefix: '/intel/api' });
    const page = loupe.optionsPage;
    expect(loupe.openedOptionsItself).toBe(true);
    await expect(page.getByLabel('Service address')).toHaveValue('');
    await page.getByRole('button', { name: 'Use ThreatBook’s address' }).click();
    await expect(page.getByLabel('Service address')).toHaveValue('https://api.threatbook.io');

    await page.getByLabel('Service address').fill(`  ${gateway.address}/ `);
    await page.getByLabel('API key').fill(` ${KEYS.premium}\t`);
    await page.getByLabel('Your domains').fill('*.Example.com, @example.org');
    await page.getByLabel('Your networks').fill('198.51.100.0/24\n2001:DB8:1::/48');
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByText('Saved.')).toBeVisible();
    expect(gateway.calls()).toEqual(['/v1/community/ip 192.0.2.1']);

    await page.reload();
    await expect(page.getByLabel('Your domains')).toHaveValue('example.com\nexample.org');
    await expect(page.getByLabel('API key')).toHaveValue('');
    expect((await page.content()) + JSON.stringify(await loupe.ask({ type: 'status' }))).not.toContain(KEYS.premium);
    await expect(await lookUpIn(page, '198.51.100.9')).toContainText('your own networks');
    await expect(await lookUpIn(page, '203.0.113.44')).toContainText('Malicious');
    gateway.close();
  });

  test('bad input names its cause, stores nothing and stays in the form', async ({ loupe }) => {
    const page = loupe.optionsPage;
    await page.getByLabel('Service address').fill('http://intel.example.com');
    await page.getByLabel('API key').fill(KEYS.premium);
    await page.getByLabel('Your domains').fill('example.com');
    await page.getByLabel('Your networks').fill('198.51.100.0/33');
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByRole('alert')).toHaveText([/must start with https/, /“198.51.100.0\/33” is not an address/]);
    await expect(page.getByLabel('API key')).toHaveValue(KEYS.premium);
    expect(await loupe.ask({ type: 'status' })).toMatchObject({ hasKey: false, settings: { ownDomains: [] } });

    await page.getByRole('heading', { name: 'Advanced' }).click();
    await page.getByLabel('Hover delay, in milliseconds').fill('5');
    await page.keyboard.press('Tab');
    await expect(page.getByText('Enter a whole number from 200 to 3,000.')).toBeVisible();
  });
});

test('changing the address drops the key', async ({ loupe }) => {
  const other = await startService();
  const page = loupe.optionsPage;
  await page.getByLabel('Service address').fill(other.address);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('the old key was dropped')).toBeVisible();
  await expect(await lookUpIn(page, '203.0.113.44')).toContainText('no key yet');
  expect(other.log).toEqual([]);
  other.close();
});

test('the connection test says what works and what it costs', async ({ loupe, service }) => {
  const page = loupe.optionsPage;
  const results = page.locator('section', { hasText: 'Costs up to 6 lookups' });
  const run = () => page.getByRole('button', { name: 'Test the connection' }).click();
  await run();
  await expect(results.getByRole('listitem')).toHaveText([
    'IP intelligenceWorks',
    'Domain intelligenceWorks',
    'File reportsWorks',
    'Compromise detectionWorks',
    'Vulnerability intelligenceWorks',
    'Threat report searchWorks',
  ]);
  await expect(results).toContainText('spent 6 lookups');
  expect(service.log).toHaveLength(6);

  await loupe.connect(service, KEYS.free);
  await run();
  await expect(results).toContainText(/IP intelligenceNot in your plan.*Community IP reportsWorks.*spent 1 lookup/);
  await loupe.connect(service, KEYS.expired);
  await run();
  await expect(results.getByRole('listitem')).toHaveText([/key has expired/]);
});

test('a whole URL leaves only from the workbench, after it was shown with its secrets flagged', async ({
  loupe,
  service,
}) => {
  const encoded = btoa('amy@example.com');
  const url = `https://amy:hunter2@login.example.net/verify?e=${encoded}&token=abc123`;
  const page = await loupe.list(url);
  await hover(page, url);
  const opened = loupe.context.waitForEvent('page');
  await press(page, 'Scan URL…');
  const workbench = await opened;
  const field = workbench.getByLabel('URL to scan');
  await expect(field).toHaveValue(url.replace('amy:hunter2@', ''));
  await expect(workbench.getByRole('list', { name: 'Check before sending' }).getByRole('listitem')).toHaveText([
    /e-mail address: amy@example.com, encoded/,
    /token: abc123/,
  ]);
  await longEnough();
  expect(service.calls()).toEqual(['/v2/domain/query login.example.net']);

  await workbench.getByRole('button', { name: 'Remove amy@example.com' }).click();
  await expect(field).toHaveValue('https://login.example.net/verify?e=&token=abc123');
  await field.fill('http://10.0.0.1/verify');
  await expect(workbench.getByRole('button', { name: 'Scan', exact: true })).toBeDisabled();
  await field.fill('https://login.example.net/verify');
  await workbench.getByRole('button', { name: 'Scan', exact: true }).click();
  const card = workbench.getByRole('dialog', { name: 'https://login.example.net/verify', exact: true });
  await expect(card).toContainText(
    /^Malicious.*3 of 12 engines flag it.*Ends at\s*https:\/\/login.example.net\/o365\//,
  );

  await workbench.reload();
  await expect(card).toContainText('3 of 12 engines');
  expect(service.calls().slice(1)).toEqual(['/v2/url/query https://login.example.net/verify']);
});

test('a scan that fails says why, and one that takes time updates by itself', async ({ loupe, service }) => {
  const workbench = await loupe.open(`/workbench.html#/lookup/${encodeURIComponent('https://files.example.org/slow')}`);
  const [card, scan] = [workbench.getByRole('dialog'), workbench.getByRole('button', { name: 'Scan', exact: true })];
  await expect(card).toContainText('Only the host was looked up');
  service.script({ status: 500, msg: 'URL Download Fail' }, { status: 202, msg: ' In Progress' });
  await scan.click();
  await expect(card).toContainText('could not fetch this URL');
  await scan.click();
  await expect(card).toContainText('Analysing');
  await expect(card).toContainText(/^Suspicious.*Host benign/, { timeout: 20_000 });
});

test('Back and reload in the workbench spend nothing, even once the answer is old', async ({ loupe, service }) => {
  const workbench = await loupe.open('/workbench.html#/lookup/203.0.113.44');
  await expect(workbench.getByRole('dialog')).toContainText('Malicious');
  await lookUpIn(workbench, 'sync.example.net');
  await loupe.skipHours(48);
  await workbench.goBack();
  await expect(workbench.getByRole('dialog', { name: '203.0.113.44' })).toContainText('last known');
  await workbench.reload();
  await expect(workbench.getByRole('dialog')).toContainText('last known');
  expect(service.log).toHaveLength(2);
});

test.describe('in a browser that ignores --load-extension', () => {
  test.use({ launch: { byProtocol: true } });
  test('the extension is loaded through the DevTools protocol', async ({ loupe }) => {
    expect((await hover(await loupe.list('203.0.113.44'), '203.0.113.44')).verdict).toBe('Malicious');
  });
});
