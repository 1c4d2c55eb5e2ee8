import { readFileSync } from 'node:fs';
import { KEYS } from '../stand-in/service.js';
import { keyOf } from '../stand-in/sources.js';
import { listingsOf } from './support/feeds.js';
import { expect, gate, longEnough, test } from './support/fixtures.js';
import { exported } from './support/lists.js';
import { areasOf, storageOf } from './support/storage.js';
import { LIST_KEY, useEverything } from './support/use-everything.js';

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
  const { files, list, otherCalls } = await useEverything(loupe, service, site);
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
  expect(lines).toHaveLength(service.log.length + otherCalls);
  expect(lines[0]).toMatch(new RegExp(`^\\d{4}-.*Z,hover,${service.host},ip,203\\.0\\.113\\.44,answered$`));
  expect([...new Set(lines.map((line) => line.split(',')[1]))]).toEqual([
    'hover',
    'search',
    'sync',
    'test',
    'click',
    'list',
    'upload',
    'poll',
  ]);
  expect(log).toContain(`"'=notes.ps1, 8 bytes`);

  expect(settings).toContain('/open.txt');

  const { settings: _, ...elsewhere } = await storageOf(loupe);
  const pages = await Promise.all(loupe.context.pages().map((page) => page.content()));
  const exports = [
    log,
    settings,
    String((await exported(list, 'CSV')).buffer),
    String((await exported(list, 'JSON')).buffer),
  ];
  for (const secret of [KEYS.premium, KEYS.feedToken, LIST_KEY, keyOf('abuseipdb')])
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
  expect(await areasOf(loupe)).toEqual({
    local: {},
    sync: {},
    session: { frames: expect.anything(), followers: expect.anything() },
  });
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
