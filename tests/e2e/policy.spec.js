import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BUILD } from '../../scripts/launch.js';
import { root } from '../../scripts/run.js';
import { KEYS } from '../stand-in/service.js';
import { hover } from './support/cards.js';
import { expect, lookUpIn, test } from './support/fixtures.js';
import { checkButton, hosts, pasted } from './support/lists.js';
import { toneOf } from './support/marks.js';

const EXAMPLE = JSON.parse(readFileSync(join(root, 'docs/policy/chromium.json')))['3rdparty'].extensions.EXTENSION_ID;

/** Gives the worker a policy as the browser would, with no system file. */
const givePolicy = (loupe, policy) =>
  loupe.worker.evaluate(async (managed) => {
    // The browser's own first answer must not come after ours.
    await chrome.storage.managed.get();
    chrome.storage.managed.get = async () => managed;
    chrome.storage.onChanged.dispatch({}, 'managed');
    await new Promise((resolve) => setTimeout(resolve, 200));
  }, policy);

test('the worker enforces a policy whatever a screen asks, and the user’s own settings come back when it goes', async ({
  loupe,
  service,
  site,
}) => {
  await loupe.setLevel(site.origin('a.soc.example.test'), 'mark');
  await loupe.change({ ownDomains: ['mine.example.com'], autoBudget: 7 });
  const sites = [{ site: site.origin('*.soc.example.test'), level: 'console' }];
  await givePolicy(loupe, {
    ...EXAMPLE,
    serviceAddress: service.address,
    apiKey: KEYS.older,
    sites,
    listBudget: 3,
    lockPivots: true,
    internalNetworks: ['198.51.100.0/24', 'oops'],
  });

  const options = loupe.optionsPage;
  const locked = options.locator('.panel', { hasText: 'Locked by your organisation' });
  await expect(locked).toContainText(
    /less private than a typed one.*example\.org, 198\.51\.100\.0\/24.*Uploads, URL scans.*internalNetworks: “oops”/,
  );
  for (const name of ['Service address', 'API key']) await expect(options.getByLabel(name)).toBeDisabled();
  await expect(
    options
      .getByRole('group', { name: `Level of ${site.origin()}` })
      .getByRole('radio')
      .first(),
  ).toBeDisabled();

  for (const request of [
    { type: 'connect', address: 'https://elsewhere.example.com', key: '' },
    { type: 'connect', address: service.address, key: 'another' },
    { type: 'forget-key' },
    { type: 'set-site', rule: { origin: site.origin('b.soc.example.test'), level: 'off', subdomains: false } },
    { type: 'upload-file', id: 'any', runSeconds: 60 },
  ])
    await expect(loupe.ask(request), request.type).rejects.toThrow('policy');
  await loupe.change({
    ownDomains: ['mine.example.com'],
    ownNetworks: [],
    sites: [],
    autoBudget: 9999,
    defaultLevel: 'mark',
    hiddenPivots: [],
  });
  const status = await loupe.ask({ type: 'status' });
  expect(status.settings).toMatchObject({
    ownDomains: ['example.org', 'mine.example.com'],
    autoBudget: 200,
    defaultLevel: 'off',
  });
  expect(JSON.stringify(status)).not.toContain(KEYS.older);

  for (const value of ['files.example.org', '198.51.100.9'])
    await expect(await lookUpIn(options, value)).toContainText('Not sent');
  const scan = await loupe.ask({ type: 'scan', url: 'https://login.example.net/verify', again: true });
  expect(scan.findings[0].outcome).toMatchObject({ problem: { kind: 'against-policy' } });
  const list = await pasted(loupe, hosts(4));
  await checkButton(list).click();
  await expect(list.getByRole('alert')).toContainText('allows 3 lookups');
  expect(service.log).toEqual([]);

  const answer = await loupe.ask({
    type: 'look-up',
    indicator: { type: 'ipv4', value: '203.0.113.44' },
    action: 'click',
  });
  expect(answer.pivots).toEqual(['Our SIEM']);
  expect(service.log.at(-1)).toMatchObject({ key: KEYS.older, status: 200 });
  const page = await loupe.open(site.serve('<p>203.0.113.44', { host: 'a.soc.example.test' }));
  await expect.poll(() => toneOf(page, '203.0.113.44')).toBe('malicious');

  // A key that the user typed is for the user's address alone.
  await givePolicy(loupe, { serviceAddress: `${service.address}/other` });
  expect((await loupe.ask({ type: 'status' })).hasKey).toBe(false);
  await givePolicy(loupe, { serviceAddress: 'http://plain.example.com' });
  expect((await loupe.ask({ type: 'status' })).address).toBeUndefined();
  await givePolicy(loupe, {});
  expect(await loupe.ask({ type: 'status' })).toMatchObject({
    hasKey: true,
    settings: {
      ownDomains: ['mine.example.com'],
      autoBudget: 7,
      sites: [{ origin: site.origin('a.soc.example.test'), level: 'mark' }],
    },
  });
});

test('after a start, nothing is sent under the last policy before the browser has given the new one', async ({
  loupe,
  service,
}) => {
  await givePolicy(loupe, { internalDomains: ['example.org'] });
  await loupe.restart();
  await loupe.ask({ type: 'look-up', indicator: { type: 'ipv4', value: '203.0.113.44' }, action: 'click' });
  expect(service.log).toHaveLength(1);
  expect((await loupe.ask({ type: 'status' })).policy.ownDomains).toEqual([]);
});

const FOLDERS = ['/etc/chromium', '/etc/opt/chrome', '/etc/opt/chrome_for_testing', '/etc/opt/edge'].map(
  (folder) => `${folder}/policies/managed`,
);

const withSystemPolicy = test.extend({
  key: null,
  // A copy of the build has an id of its own, so the file touches no other browser on this machine.
  slips: [{}, { option: true }],
  launch: async ({ service, site, slips }, use) => {
    const extension = realpathSync(mkdtempSync(join(tmpdir(), 'loupe-managed-')));
    cpSync(BUILD, extension, { recursive: true });
    const digits = createHash('sha256').update(extension).digest('hex').slice(0, 32);
    const id = digits.replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)));
    const policy = {
      ...EXAMPLE,
      serviceAddress: service.address,
      apiKey: KEYS.premium,
      sites: [{ site: site.origin(), level: 'console' }],
      ...slips,
    };
    const made = FOLDERS.map((folder) => {
      // The folder stays afterwards, because a test that runs beside this one may have a file in it.
      mkdirSync(folder, { recursive: true });
      const file = `${folder}/${id}.json`;
      writeFileSync(file, JSON.stringify({ '3rdparty': { extensions: { [id]: policy } } }));
      return file;
    });
    await use({ extension, isRestart: true });
    for (const path of [extension, ...made]) rmSync(path, { recursive: true, force: true });
  },
});

withSystemPolicy.describe(() => {
  withSystemPolicy.skip(
    !process.env.LOUPE_SYSTEM_POLICY,
    'writes under /etc, so it needs LOUPE_SYSTEM_POLICY=1 and root',
  );

  withSystemPolicy(
    'the manual’s policy, read by the browser itself, sets Loupe up with no click, and a content script cannot read it',
    async ({ loupe, service }) => {
      await expect(loupe.optionsPage.getByText('Locked by your organisation')).toBeVisible({ timeout: 20_000 });
      await loupe.change({ marksInternal: true });
      const page = await loupe.list('203.0.113.44', 'files.example.org');
      expect((await hover(page, '203.0.113.44')).verdict).toBe('Malicious');
      expect((await hover(page, 'files.example.org')).verdict).toBe('Not sent');
      expect(service.calls()).toEqual(['/v2/ip/query 203.0.113.44']);
      expect((await loupe.ask({ type: 'status' })).policy).toMatchObject({
        faults: [],
        forbidUploads: true,
        listBudget: 1000,
      });
      expect(await loupe.inContentScript(page, () => chrome.storage.managed.get().catch(String))).toMatch(
        /not allowed/,
      );
    },
  );

  withSystemPolicy.describe(() => {
    withSystemPolicy.use({
      slips: {
        defaultLevel: 'Mark',
        sites: [
          { site: 'https://soc.example.test', level: 'Console' },
          { site: 'https://bank.example.test', level: 'off', comment: 7 },
          { URL: 'https://hr.example.test', Level: 'none', subdomains: true },
        ],
        pivots: [{ name: 'Our SIEM', template: 'https://siem.example.org/?q={value}', kinds: ['IP', 'url'] }],
        listBudget: 2.5,
        lockPivots: 'true',
      },
    });

    withSystemPolicy('slips in a real policy file are read or reported, and cost no Off rule', async ({ loupe }) => {
      const locked = loupe.optionsPage.locator('.panel', { hasText: 'Locked by your organisation' });
      await expect(locked).toContainText(/sites: The level “none”.*pivots: The kind “url”/, { timeout: 20_000 });
      expect((await loupe.ask({ type: 'status' })).policy).toMatchObject({
        sites: [
          { origin: 'https://bank.example.test', level: 'off' },
          { origin: 'https://hr.example.test', level: 'off', subdomains: true },
          { origin: 'https://soc.example.test', level: 'console' },
        ],
        ownPivots: [{ kinds: ['ip'] }],
        fixed: { defaultLevel: 'mark' },
        listBudget: 2,
      });
      // The browser drops a value of the wrong type, which shows only in that its key is not listed.
      await expect(locked).toContainText(/Keys in force.*listBudget, pivots, serviceAddress, sites.*chrome:\/\/policy/);
    });
  });
});
