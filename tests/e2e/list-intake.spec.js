import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { FILES } from '../stand-in/stories.js';
import { cardIn, hover, press } from './support/cards.js';
import { expect, select, sharedPath, test } from './support/fixtures.js';
import {
  checkButton,
  choose,
  exported,
  finished,
  hosts,
  openedBy,
  reopened,
  rowsOf,
  valuesIn,
} from './support/lists.js';

test.use({ usesOptions: false });

const file = (name, content, encoding) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content, encoding),
});

test('a real report goes from its page to an export, with as many calls as the preview said', async ({
  loupe,
  service,
  site,
}) => {
  const reports = sharedPath('finder/real/reports');
  test.skip(!reports, 'needs ../shared');
  const report = await loupe.open(site.serve(readFileSync(`${reports}/evilnum.adoc`), { type: 'text/plain' }));
  const page = await openedBy(loupe, () => loupe.menu(report, 'page-list'));
  const calls = Number(/\((\d+) lookups\)/.exec(await checkButton(page).innerText())[1]);
  const values = await valuesIn(page);
  expect(calls).toBeGreaterThan(50);
  expect(service.log).toEqual([]);

  await checkButton(page).click();
  await finished(page, calls, 30_000);
  expect(service.log).toHaveLength(calls);
  expect(new Set(service.calls()).size).toBe(calls);
  const { indicators } = JSON.parse((await exported(page, 'JSON')).buffer);
  expect(indicators.map(({ indicator }) => indicator).toSorted()).toEqual(values.toSorted());
  expect(indicators.filter(({ checked_at: at }) => !at)).toEqual([]);
  expect(JSON.parse((await exported(page, 'STIX')).buffer).type).toBe('bundle');
});

test('a page gives all its frames, on an Off site too, with mere link targets unticked; a selection gives its part', async ({
  loupe,
  service,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'off');
  const frame = site.serve('<p>203.0.113.44 and beacon.example.org', { host: 'frame.example.test' });
  const source = await loupe.open(
    site.serve(`<p id=a>203.0.113.44 talks to sync[.]example[.]net, again 203.0.113.44</p><p>10.1.2.3
      <a href="https://files.example.org/terms">Terms</a> <iframe src="${frame}"></iframe>`),
  );
  const page = await openedBy(loupe, () => loupe.menu(source, 'page-list'));
  await expect(checkButton(page)).toHaveText('Check 4 (3 lookups)');
  const rows = await rowsOf(page);
  expect(rows.filter(({ isTicked }) => !isTicked).map(({ indicator }) => indicator)).toEqual([
    'https://files.example.org/terms',
  ]);
  expect(rows[0].seen).toMatch(/^3× · soc\.example\.test:\d+, frame\.example\.test:\d+$/);

  const selectionText = await select(source.locator('#a'));
  const selected = await openedBy(loupe, () => loupe.menu(source, 'selection-list', { selectionText }));
  await expect.poll(() => valuesIn(selected)).toEqual(['203.0.113.44', 'sync.example.net']);

  await loupe.menu(source, 'page');
  const fromCard = await openedBy(loupe, () => press(source, 'Open as a list'));
  await expect(fromCard.getByRole('heading', { name: '5 indicators' })).toBeVisible();

  await loupe.setLevel(site.origin(), 'mark');
  const checkAll = (await loupe.popup(source)).getByRole('button', { name: 'Open as a list' });
  // The popup closes under the click.
  const fromPopup = await openedBy(loupe, () => checkAll.click().catch(() => undefined));
  await expect(fromPopup.getByRole('heading', { name: '5 indicators' })).toBeVisible();
  expect(service.log).toEqual([]);
});

test('a threat report’s indicators become a list', async ({ loupe }) => {
  const page = await loupe.open('/workbench.html#/reports/9001');
  await page.getByRole('button', { name: 'Open its 5 indicators as a list' }).click();
  await expect
    .poll(() => valuesIn(page))
    .toEqual(['203.0.113.44', 'beacon.example.org', 'login.example.net', FILES.loader.sha256, 'CVE-2031-1044']);
});

test('files give the same indicators however they were saved, and what cannot be read is named', async ({
  loupe,
  service,
}) => {
  const values = ['203.0.113.44', 'https://login.example.net/a,b?c=1', 'sync.example.net', FILES.loader.md5];
  const table = (by, end) =>
    [['time', 'value', 'user'], ...values.map((value) => ['09:14', `"${value}"`, 'Zoë'])]
      .map((row) => row.join(by))
      .join(end);
  const page = await loupe.open('/workbench.html#/bulk');
  const input = page.getByLabel('File', { exact: true });
  for (const saved of [
    file('plain.txt', values.join('\n')),
    file('bom.csv', `\ufeff${table(',', '\r\n')}`),
    file('semicolons.csv', `Export of alerts;;\r\n;;\r\n${table(';', '\r\n')}`, 'latin1'),
    file('unicode.txt', `\ufeff${table('\t', '\r\n')}`, 'utf16le'),
    file('hits.json', JSON.stringify({ hits: values.map((value) => ({ value })) }).replaceAll('/', '\\/')),
    file('proxy.log', values.map((value) => `Dec 25 09:14:02 gate deny dst=${value} rule=7`).join('\r\n')),
  ]) {
    await input.setInputFiles(saved);
    await expect(page.getByRole('heading', { name: saved.name })).toBeVisible();
    expect(await valuesIn(page), saved.name).toEqual(values);
    await page.getByRole('button', { name: `Remove ${saved.name}` }).click();
  }

  const mail = [
    'Received: from relay ([203.0.113.77]) by gate; Fri, 25 Dec 2026 09:00:00 +0000',
    'From: Billing <billing@sync.example.net>',
    'Content-Type: multipart/mixed; boundary=b',
    '\r\n--b\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable',
    '\r\n<a href=3D"https://login.exam=\r\nple.net/verify">Pay</a>',
    '--b\r\nContent-Disposition: attachment; filename=invoice.xlsm\r\nContent-Type: application/zip\r\nContent-Transfer-Encoding: base64',
    `\r\n${btoa('macro')}\r\n--b--`,
  ].join('\r\n');
  await input.setInputFiles([file('mail.eml', mail), file('report.pdf', '%PDF-1.7\n\0\0')]);
  await expect(page.getByRole('alert')).toContainText(/report\.pdf.*PDF/);
  const attachment = createHash('sha256').update('macro').digest('hex');
  await expect
    .poll(async () => (await valuesIn(page)).toSorted())
    .toEqual(['203.0.113.77', attachment, 'https://login.example.net/verify', 'sync.example.net'].toSorted());

  await page.reload();
  await expect(page.getByText(/report\.pdf is .*PDF/)).toBeVisible();
  await input.setInputFiles(file('many.txt', hosts(100_001).join('\n')));
  await expect(page.getByRole('alert')).toContainText('100,000');
  await page.reload();
  await input.evaluate((field) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(50 * 1024 * 1024 + 1)], 'huge.log'));
    field.files = transfer.files;
    field.dispatchEvent(new Event('change'));
  });
  await expect(page.getByRole('alert')).toContainText('50 MB');
  expect(service.log).toEqual([]);
});

test('cards in several tabs gather one list, with a note each that the page does not hear', async ({ loupe }) => {
  const first = await loupe.list('203.0.113.44');
  await first.evaluate(() => {
    window.heard = [];
    for (const type of ['keydown', 'keyup', 'beforeinput', 'input'])
      addEventListener(type, () => heard.push(type), true);
  });
  await hover(first, '203.0.113.44');
  await press(first, 'Add to list');
  const { box } = (await cardIn(first, 'Added to your list')).buttons.find(({ name }) => name === 'Save');
  await first.mouse.click(box.x - 60, box.y + 10);
  await first.keyboard.type('seen on the proxy');
  await first.keyboard.press('Enter');
  await cardIn(first, 'with the note');
  expect(await first.evaluate(() => heard)).toEqual([]);

  const second = await loupe.list('sync.example.net');
  await hover(second, 'sync.example.net');
  await press(second, 'Add to list');
  await cardIn(second, 'Added to your list');

  const page = await reopened(loupe, 'Gathered on');
  await expect
    .poll(() => rowsOf(page))
    .toMatchObject([
      {
        indicator: '203.0.113.44',
        verdict: 'Malicious',
        note: 'seen on the proxy',
        seen: expect.stringMatching(/^soc/),
      },
      { indicator: 'sync.example.net', verdict: 'Suspicious', note: '' },
    ]);
  await choose(page, 'This list', 'Rename');
  await page.getByLabel('Name of the list').fill('Case 4711');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Case 4711' })).toBeVisible();

  await page.getByLabel('Indicators').fill('203.0.113.44 beacon.example.org');
  await expect(page.getByRole('heading', { name: 'Pasted text' })).toBeVisible();
  await choose(page, 'This list', 'Add 2 ticked rows to “Case 4711”');
  await expect(page.getByRole('heading', { name: '3 indicators Case 4711' })).toBeVisible();
  await page.getByLabel('Note on beacon.example.org').fill('from the report');
  await page.keyboard.press('Tab');
  await page.getByLabel('Choose sync.example.net').uncheck();
  await expect(page.getByText('1 not ticked')).toBeVisible();

  await loupe.restart();
  const again = await reopened(loupe, 'Case 4711');
  await expect
    .poll(() => rowsOf(again))
    .toMatchObject([
      { indicator: '203.0.113.44', seen: expect.stringMatching(/^2×.*pasted$/), isTicked: true },
      { indicator: 'sync.example.net', isTicked: false },
      { indicator: 'beacon.example.org', note: 'from the report' },
    ]);
  await choose(again, 'This list', 'Remove 2 ticked rows');
  await again.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect.poll(() => valuesIn(again)).toEqual(['sync.example.net']);
  await choose(again, 'This list', 'Delete');
  await again.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(again.getByText('Check many indicators at once')).toBeVisible();
});

test('a private window makes no list, and is told why', async ({ loupe }) => {
  const indicator = { type: 'ipv4', value: '203.0.113.44' };
  await expect(loupe.ask({ type: 'add-to-list', indicator, private: true })).rejects.toThrow('private window');
  const page = await openedBy(loupe, () => loupe.ask({ type: 'take-page', tabId: 1, private: true }));
  await expect(page.getByRole('alert')).toContainText('private window');
  await expect(page.getByRole('button', { name: 'Saved lists' })).toBeDisabled();
});
