import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/run.js';
import { KEYS } from '../stand-in/service.js';
import { listingsOf } from './support/feeds.js';
import { expect, gate, longEnough, test } from './support/fixtures.js';
import { choose, exported, finished, rowsOf } from './support/lists.js';
import { areasOf, restoreStorage, storageOf } from './support/storage.js';
import { useEverything } from './support/use-everything.js';

const PROFILES = join(root, 'tests', 'profiles');

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
  return readFileSync(await download.path(), 'utf8');
}

test('the log lists each thing that was sent, no export or page holds the key, and erasing leaves nothing', async ({
  loupe,
  service,
  site,
}) => {
  const said = [];
  for (const source of [loupe.context, loupe.worker]) source.on('console', (message) => said.push(message.text()));
  const { files, list } = await useEverything(loupe, service, site);
  await files.getByRole('button', { name: 'Upload' }).click();
  await expect(files.getByText('Analysing')).toBeVisible();
  await expect(async () => {
    await loupe.skipHours(0.01);
    await loupe.ringAlarm();
    await expect(files.getByRole('link', { name: 'Full report' })).toBeVisible({ timeout: 400 });
  }).toPass({ intervals: [0] });
  // A gateway that quotes the request in its refusal.
  service.script({ status: 400, msg: `Bad request: /v2/ip/query?apikey=${KEYS.premium}` });
  const quoted = await loupe.ask({ type: 'look-up', indicator: { type: 'ipv4', value: '192.0.2.7' }, action: 'click' });

  const options = loupe.optionsPage;
  const [log, settings] = [await saved(options, 'Export the log'), await saved(options, 'Export settings')];
  const lines = log.trim().split('\r\n').slice(1);
  expect(lines).toHaveLength(service.log.length);
  expect(lines[0]).toMatch(new RegExp(`^\\d{4}-.*Z,hover,${service.host},ip,203\\.0\\.113\\.44,answered$`));
  expect([...new Set(lines.map((line) => line.split(',')[1]))]).toEqual([
    'hover',
    'search',
    'sync',
    'click',
    'list',
    'upload',
    'poll',
  ]);
  expect(log).toContain(`"'=notes.ps1, 8 bytes`);

  const { settings: _, ...elsewhere } = await storageOf(loupe);
  const pages = await Promise.all(loupe.context.pages().map((page) => page.content()));
  const exports = [
    log,
    settings,
    String((await exported(list, 'CSV')).buffer),
    String((await exported(list, 'JSON')).buffer),
  ];
  for (const secret of [KEYS.premium, KEYS.feedToken])
    expect(JSON.stringify([said, quoted, pages, exports, elsewhere, await areasOf(loupe)])).not.toContain(secret);

  const held = gate();
  service.script({ until: held.until }, { until: held.until });
  const count = service.log.length;
  await list.getByRole('button', { name: 'Resume' }).click();
  await expect.poll(() => service.log.length).toBeGreaterThan(count);
  await options.getByRole('button', { name: 'Erase everything' }).click();
  await options.getByRole('button', { name: 'Erase', exact: true }).click();
  await expect(options.getByText('Everything has been erased')).toBeVisible();
  await expect(options.getByLabel('Service address')).toHaveValue('');
  held.open();
  await longEnough(1500);
  expect(await storageOf(loupe)).toEqual({});
  expect(await areasOf(loupe)).toEqual({ local: {}, sync: {}, session: { frames: expect.anything() } });
  expect(await loupe.worker.evaluate(() => chrome.alarms.getAll())).toEqual([]);
  expect(await listingsOf(loupe, 'https://files.example.org/update.exe')).toEqual([]);

  const importing = options.getByLabel('Import settings');
  await importing.setInputFiles({
    name: 'bad.json',
    mimeType: 'text/plain',
    buffer: Buffer.from(settings.replace('"autoBudget": 100', '"autoBudget": 0')),
  });
  await expect(options.getByRole('alert')).toContainText('bad.json was not imported. settings.autoBudget');
  await importing.setInputFiles({
    name: 'saved.json',
    mimeType: 'text/plain',
    buffer: Buffer.from(`\ufeff${settings}`, 'utf16le'),
  });
  await expect(options.getByRole('alert')).toContainText('Console sites: https://soc.example.org');
  await options.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(options.getByText('Imported.')).toBeVisible();
  expect(await loupe.ask({ type: 'status' })).toMatchObject({
    address: service.address,
    hasKey: false,
    settings: JSON.parse(settings).settings,
  });
});

for (const name of readdirSync(PROFILES)) {
  test(`the stored profile ${name} opens whole`, async ({ loupe, service }) => {
    const text = readFileSync(join(PROFILES, name), 'utf8');
    const { savedAt, databases } = JSON.parse(text.replaceAll(JSON.parse(text).address, service.address));
    // The worker starts before a test can set its clock, so the records are brought up to today instead.
    const shift = Date.now() - savedAt;
    const isTime = (number) => Math.abs(number - savedAt) < 400 * 86_400_000;
    const moved = JSON.stringify(databases)
      .replace(/(?<=[:[,])\d{13}\b/g, (time) => (isTime(time) ? Number(time) + shift : time))
      .replace(/(?<=\\t)\d{10}(?=\\t)/g, (seconds) => Number(seconds) + Math.floor(shift / 1000));
    await restoreStorage(loupe, JSON.parse(moved));
    await loupe.restart();

    expect(await loupe.ask({ type: 'status' })).toMatchObject({
      hasKey: true,
      hasFeedToken: true,
      settings: { ownDomains: ['corp.example.com'], sites: [{ origin: 'https://soc.example.org', level: 'console' }] },
    });
    expect((await loupe.ask({ type: 'history', text: '203.0.113.44', most: 5 })).rows).toMatchObject([
      { headline: { state: 'malicious' } },
    ]);
    expect((await loupe.ask({ type: 'sent-log' }))[0]).toMatchObject({ cause: 'hover', what: '203.0.113.44' });
    expect(await loupe.ask({ type: 'files' })).toMatchObject([
      { name: '=notes.ps1', copy: 'held', stage: { name: 'waiting' } },
    ]);
    expect([
      await listingsOf(loupe, 'beacon.example.org'),
      await listingsOf(loupe, 'https://files.example.org/update.exe'),
    ]).toEqual([['reports exact'], ['import exact']]);
    expect((await loupe.ask({ type: 'actors', text: 'bear' })).total).toBe(1);
    const report = await loupe.open('/workbench.html#/lookup/203.0.113.44');
    await expect(report.getByRole('main')).toContainText(/Cobalt Strike.*Raw reply/s);

    const page = await loupe.open('/workbench.html#/bulk');
    await page.getByRole('link', { name: /Case 4711/ }).click();
    await page.getByRole('button', { name: 'Resume' }).click();
    await finished(page, 3);
    expect((await rowsOf(page)).map(({ verdict, isTicked }) => `${verdict} ${isTicked}`)).toEqual([
      'Malicious true',
      'Unknown true',
      'Unknown true',
      'Not checked false',
    ]);
    await choose(page, 'Saved lists', 'Gathered');
    await expect.poll(() => rowsOf(page)).toMatchObject([{ indicator: 'sync.example.net', note: 'from the mail' }]);
    expect(
      service
        .calls()
        .filter((call) => !call.includes('/feeds/'))
        .toSorted(),
    ).toEqual(['/v2/domain/query host-0.example.com', '/v2/domain/query host-1.example.com']);
  });
}
