import { KEYS } from '../stand-in/service.js';
import { cardIn, hover } from './support/cards.js';
import { expect, longEnough, lookUpIn, test } from './support/fixtures.js';

test.use({ usesOptions: false });

const INTERNAL = [
  '10.20.4.17',
  '192.168.001.010:445',
  '127.0.0.1',
  '169.254.10.1',
  '100.64.3.3',
  '239.255.255.250',
  'fd00:20::41',
  '::ffff:172.16.0.9',
  'http://wiki.acme.corp/page',
  'http://0x0a.0.0.1/admin',
  'hxxps://vpn.example[.]com/login',
  '198.51.100.200',
];

test.beforeEach(({ loupe }) =>
  loupe.change({ ownDomains: ['example.com'], ownNetworks: ['198.51.100.128/25'], autoCompromise: true }),
);

test('no internal value leaves by hover, nor by automatic checks', async ({ loupe, service, site }) => {
  await loupe.setLevel(site.origin(), 'console');
  await loupe.change({ autoCheck: true, marksInternal: true });
  const page = await loupe.list(...INTERNAL);
  for (const value of INTERNAL) {
    expect((await hover(page, value, { words: 'stays on this machine' })).verdict, value).toBe('Not sent');
  }
  expect(service.log).toEqual([]);
});

test('no internal value leaves by the menu, the popup, the options, the workbench or a scan', async ({
  loupe,
  service,
}) => {
  const page = await loupe.list('A page');
  const typed = [...INTERNAL, 'dc1.acme.local', 'MAIL.Example.com.'];
  for (const selectionText of typed) {
    await page.keyboard.press('Escape');
    await loupe.menu(page, 'selection', { selectionText });
    expect((await cardIn(page)).verdict, selectionText).toBe('Not sent');
  }
  await page.keyboard.press('Escape');
  await loupe.menu(page, 'link', { linkUrl: 'http://10.0.0.5/secret' });
  await cardIn(page, 'Its host is a private address');

  for (const open of [() => loupe.options(), () => loupe.open('/workbench.html'), () => loupe.popup(page)]) {
    const screen = await open();
    for (const value of typed) await expect(await lookUpIn(screen, value), value).toContainText('Not sent');
  }
  const { findings } = await loupe.ask({ type: 'scan', url: 'https://vpn.example.com/login', again: true });
  expect(findings.map(({ outcome }) => outcome)).toEqual([{ state: 'withheld', rule: 'own-domain' }]);
  expect(service.log).toEqual([]);
});

test('of a URL only the host leaves, and of an e-mail address only the domain', async ({ loupe, service }) => {
  await loupe.change({ autoCompromise: false });
  await lookUpIn(await loupe.options(), 'https://amy:hunter2@login.example.net/reset?user=amy#t');
  await lookUpIn(await loupe.options(), 'amy.page@sync.example.net');
  expect(service.calls()).toEqual(['/v2/domain/query login.example.net', '/v2/domain/query sync.example.net']);
  expect(JSON.stringify([service.log, await loupe.ask({ type: 'history', text: '', most: 9 })])).not.toContain(
    'hunter2',
  );
});

test('a content script cannot scan, read settings or history, change anything, or peek at a verdict on a Mark site', async ({
  loupe,
  service,
}) => {
  const page = await loupe.list('A page');
  const indicator = { type: 'url', value: 'https://login.example.net/verify' };
  const refused = [
    { type: 'scan', url: indicator.value, again: false },
    { type: 'look-up', indicator, action: 'scan' },
    { type: 'status' },
    { type: 'files' },
    { type: 'add-file', name: 'a.exe', size: 1 },
    { type: 'full-report', indicator },
    { type: 'search-reports', search: {} },
    { type: 'history', text: '', most: 9 },
    { type: 'connect', address: 'https://elsewhere.test', key: '' },
    { type: 'change-settings', changes: { ownDomains: [] } },
  ];
  for (const message of refused)
    expect(await loupe.asContentScript(page, message), message.type).toHaveProperty('error');
  const known = { type: 'ipv4', value: '203.0.113.44' };
  await loupe.ask({ type: 'look-up', indicator: known, action: 'click' });
  service.log.length = 0;
  expect(await loupe.asContentScript(page, { type: 'peek', indicators: [known] })).toEqual({ value: [null] });
  await loupe.asContentScript(page, { type: 'look-up', indicator, action: 'auto' });
  const mislabelled = await loupe.asContentScript(page, {
    type: 'look-up',
    indicator: { type: 'md5', value: '10.0.0.1' },
    action: 'click',
  });
  expect(mislabelled.value.findings[0].outcome.state).toBe('withheld');
  expect(JSON.stringify(await loupe.asContentScript(page, { type: 'greet' }))).not.toMatch(
    new RegExp(`${KEYS.premium}|example\\.com`),
  );
  await longEnough();
  expect(service.log).toEqual([]);
});

test('on a Mark site, hovers past 30 values a minute ask for a click', async ({ loupe, service }) => {
  await loupe.change({ autoCompromise: false });
  const page = await loupe.list('203.0.113.44');
  for (let at = 1; at <= 30; at++) {
    await loupe.asContentScript(page, {
      type: 'look-up',
      indicator: { type: 'ipv4', value: `198.51.100.${at}` },
      action: 'hover',
    });
  }
  await loupe.stopWorker();
  await hover(page, '203.0.113.44', { words: 'waits for a click' });
  expect(service.log).toHaveLength(30);
  await loupe.skipHours(0.02);
  expect((await hover(page, '203.0.113.44')).verdict).toBe('Malicious');
});
