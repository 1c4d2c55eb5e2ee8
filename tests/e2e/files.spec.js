import { createHash } from 'node:crypto';
import { rmSync, truncateSync, writeFileSync } from 'node:fs';
import { fileRecord } from '../stand-in/records.js';
import { KEYS, startService } from '../stand-in/service.js';
import { SAMPLES } from '../stand-in/stories.js';
import { cardIn, hover, press } from './support/cards.js';
import { expect, gate, longEnough, lookUpIn, test } from './support/fixtures.js';

const MIB = 1024 * 1024;
const VERDICT = fileRecord(SAMPLES[0]);

const digest = (name, bytes) => createHash(name).update(bytes).digest('hex');
const made = (name, text = `the bytes of ${name}`) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(text),
});
const entry = (page, name = '') => page.locator('.files > li').filter({ hasText: name });
const uploads = (service) => service.log.filter(({ path }) => path === '/v2/file/upload');
const choose = (page, files) => page.getByLabel('File', { exact: true }).setInputFiles(files);
const upload = (page) => page.getByRole('button', { name: /^Upload/ }).click();

/** A file on disk, in which no two megabytes are alike. */
function onDisk(name, mebibytes) {
  const bytes = Buffer.alloc(mebibytes * MIB);
  for (let at = 0; at < bytes.length; at += 4096) bytes.writeUInt32BE(at, at);
  const path = test.info().outputPath(name);
  writeFileSync(path, bytes);
  return { path, sha256: digest('sha256', bytes) };
}

const copies = (loupe) =>
  loupe.optionsPage.evaluate(async () => {
    if (!(await indexedDB.databases()).some(({ name }) => name === 'files')) return 0;
    const settled = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const all = await settled(
      (await settled(indexedDB.open('files'))).transaction('records').objectStore('records').getAll(),
    );
    return all.filter((each) => each instanceof Blob).length;
  });

async function unknownFile(loupe, file = made('invoice.docm')) {
  const page = await loupe.open('/workbench.html#/files');
  await choose(page, file);
  await expect(entry(page)).toContainText('no report on this file', { timeout: 30_000 });
  return page;
}

/** Holds an upload after its first megabyte, until it is let go. */
function heldLink(service) {
  const { until: release, open } = gate();
  service.script({ link: { holdAfter: MIB, release } });
  return {
    letGo: open,
    isHeld: () => expect.poll(() => uploads(service).at(-1)?.received ?? 0, { timeout: 30_000 }).toBeGreaterThan(MIB),
  };
}

test('a known file shows its verdict with nothing uploaded, and can be sent again on request', async ({
  loupe,
  service,
}) => {
  const file = made('invoice_0412.xlsm', 'an invented loader');
  const popup = await loupe.popup(await loupe.list('A page'));
  await choose(popup, file);
  await expect(entry(popup)).toContainText(/Malicious.*ExampleLoader.*14 of 22.*Nothing was uploaded/);
  for (const name of ['md5', 'sha1', 'sha256']) await expect(entry(popup)).toContainText(digest(name, file.buffer));
  await expect(popup.getByRole('button', { name: 'Upload' })).toHaveCount(0);
  await expect(await lookUpIn(loupe.optionsPage, digest('md5', file.buffer))).toContainText('Malicious');
  expect(service.calls()).toEqual([`/v2/file/query ${digest('sha256', file.buffer)}`]);

  await loupe.optionsPage.getByRole('button', { name: 'Send it again…' }).click();
  await upload(loupe.optionsPage);
  await expect(entry(loupe.optionsPage)).toContainText(/Malicious\s*last known.*Uploaded/);
  expect(uploads(service)).toHaveLength(1);
});

test('an unknown file waits for the click, is followed through 404 and 202, and ends in a notification', async ({
  loupe,
  service,
}) => {
  const file = made('Счёт 請求書 فاتورة.docm');
  const [md5, sha1, sha256] = ['md5', 'sha1', 'sha256'].map((name) => digest(name, file.buffer));
  const alerts = await loupe.list(md5);
  const { buttons } = await hover(alerts, md5, { words: 'No report' });
  expect(buttons.map(({ name }) => name)).toEqual(['Pin', 'Close', 'Open in', 'Copy', 'Add', 'More']);
  await lookUpIn(loupe.optionsPage, sha1);
  const opened = loupe.context.waitForEvent('page');
  await press(alerts, 'Upload the file…');
  const page = await opened;
  await choose(page, file);
  await expect(entry(page)).toContainText(`to ${service.host}, where others may see it`);
  await expect(page.getByLabel('Sandbox').getByRole('option')).toHaveCount(10);
  await expect(page.getByLabel('Sandbox')).toHaveValue('');
  await page.getByLabel('Sandbox').selectOption({ label: 'Ubuntu 17.04, 64-bit' });
  await page.getByLabel('Run time').fill('301');
  await upload(page);
  await longEnough();
  expect(uploads(service)).toEqual([]);

  service.script({}, { status: 404, msg: 'No Report Found' }, { status: 202, msg: ' In Progress' }, VERDICT);
  await page.getByLabel('Run time').fill('120');
  await upload(page);
  await expect(entry(page)).toContainText('Analysing');
  expect(uploads(service)).toMatchObject([
    { file: { name: file.name, sha256 }, parameters: { sandbox_type: 'ubuntu_1704_x64', run_time: '120' } },
  ]);
  expect(await copies(loupe)).toBe(0);
  await expect(entry(page).getByRole('link', { name: 'The service’s page' })).toHaveAttribute(
    'href',
    `https://portal.example.net/hash/${sha256}`,
  );
  expect((await hover(alerts, md5)).verdict).toBe('Analysing');
  await expect(async () => {
    await loupe.skipHours(0.005);
    await loupe.ringAlarm();
    await cardIn(alerts, 'Malicious', { timeout: 400 });
  }).toPass({ intervals: [0] });
  await expect(entry(page)).toContainText('Malicious');

  for (const hash of [md5, sha1, sha256])
    await expect(await lookUpIn(loupe.optionsPage, hash)).toContainText('Malicious');
  const shown = () => loupe.worker.evaluate(async () => Object.keys(await chrome.notifications.getAll()));
  await expect.poll(shown).toHaveLength(1);
  const report = loupe.context.waitForEvent('page');
  await loupe.worker.evaluate((id) => chrome.notifications.onClicked.dispatch(id), (await shown())[0]);
  await expect((await report).getByRole('heading', { name: 'Processes' })).toBeVisible();
  expect(service.log).toHaveLength(7);
});

test(
  '100 MB arrive intact over a link too slow for a worker, with the popup closed and the worker stopped mid-way',
  { tag: '@slow' },
  async ({ loupe, service }) => {
    test.setTimeout(180_000);
    const { path, sha256 } = onDisk('big.zip', 100);
    const popup = await loupe.popup(await loupe.list('A page'));
    const session = await popup.context().newCDPSession(popup);
    await popup.getByLabel('File', { exact: true }).waitFor();
    const { result } = await session.send('Runtime.evaluate', { expression: 'document.querySelector("[type=file]")' });
    await session.send('DOM.setFileInputFiles', { objectId: result.objectId, files: [path] });
    await expect(entry(popup)).toContainText(sha256, { timeout: 60_000 });
    await expect(entry(popup)).toContainText('no report');
    rmSync(path);

    service.script({ link: { bytesASecond: 2.5 * MIB } }, VERDICT);
    await upload(popup);
    await expect(entry(popup)).toContainText(/Uploading [1-9]\d?%/, { timeout: 30_000 });
    await popup.close();
    await expect(entry(loupe.optionsPage)).toContainText(/Uploading [1-9]\d?%/);
    await loupe.stopWorker();
    expect(uploads(service)[0].received).toBeLessThan(100 * MIB);
    await expect(entry(loupe.optionsPage)).toContainText('Malicious', { timeout: 100_000 });
    expect(await loupe.worker.evaluate(() => globalThis.hasNotStopped)).toBeUndefined();
    expect(uploads(service)).toMatchObject([{ file: { bytes: 100 * MIB, sha256 } }]);
  },
);

test('an upload cut by a browser restart says so, is not sent again by itself, and is retried from our copy', async ({
  loupe,
  service,
}) => {
  const { path, sha256 } = onDisk('setup.msi', 24);
  const page = await unknownFile(loupe, path);
  const link = heldLink(service);
  await upload(page);
  await link.isHeld();
  rmSync(path);
  await loupe.restart();
  link.letGo();
  await expect(entry(loupe.optionsPage)).toContainText('The upload was interrupted');
  await loupe.skipHours(1);
  await loupe.ringAlarm();
  await longEnough();
  expect(uploads(service)).toHaveLength(1);
  await upload(loupe.optionsPage);
  await expect(entry(loupe.optionsPage)).toContainText('Analysing', { timeout: 30_000 });
  expect(uploads(service).map(({ file }) => file?.sha256)).toEqual([undefined, sha256]);
});

test('each way for an upload to fail has its words, keeps the copy and sends nothing twice; a 206 is a partial analysis', async ({
  loupe,
  service,
}) => {
  const elsewhere = await startService();
  const page = await unknownFile(loupe);
  const faults = [
    [{ status: 401, msg: 'Expired API key' }, 'key has expired'],
    [{ status: 429, msg: 'Beyond monthly quotas limitation' }, 'monthly quota is spent'],
    [{ link: { dropAfter: 1 } }, 'failed or was dropped'],
    [{ status: 429, msg: 'Request rate limitation' }, 'rate limit was reached'],
    [{ drop: true }, 'failed or was dropped'],
    [
      { status: 307, headers: { Location: `${elsewhere.address}/v2/file/upload?apikey=${KEYS.premium}` } },
      'redirected to another address',
    ],
    [{ raw: '<html>Blocked by policy</html>' }, 'other than the service'],
    [{ data: { sha256: 'ab'.repeat(32) } }, 'a different SHA-256'],
  ];
  for (const [at, [fault, words]] of faults.entries()) {
    service.script(fault);
    await upload(page);
    await expect(entry(page)).toContainText(words);
    expect(uploads(service), words).toHaveLength(at + 1);
  }
  expect([await copies(loupe), elsewhere.log]).toEqual([1, []]);
  elsewhere.close();

  const msg =
    'The file was uploaded successfully, but only partial analysis could be completed because of the daily quota limitation.';
  service.script({ status: 206, msg }, fileRecord(SAMPLES[1]));
  await upload(page);
  await expect(entry(page)).toContainText(/Benign\s*partly checked.*Partial analysis: the daily quota/);
  expect(await copies(loupe)).toBe(0);

  const { sha256, md5 } = uploads(service).at(-1).file;
  await expect(await lookUpIn(loupe.optionsPage, md5)).toContainText('partly checked');
  await lookUpIn(loupe.optionsPage, sha256);
  const calls = service.log.length;
  service.script(fileRecord(SAMPLES[1]));
  for (const name of ['More', 'Refresh']) await loupe.optionsPage.getByRole('button', { name }).click();
  await expect.poll(() => service.log.length).toBe(calls + 1);
  await expect(await lookUpIn(loupe.optionsPage, sha256)).toContainText(/Benign\s*partly checked/);
});

test('cancelling ends the upload and deletes the copy, and the next file takes its turn', async ({
  loupe,
  service,
}) => {
  const page = await unknownFile(loupe, onDisk('first.iso', 24).path);
  await choose(page, made('second.exe'));
  await expect(entry(page, 'second.exe')).toContainText('no report');
  const link = heldLink(service);
  await upload(entry(page, 'first.iso'));
  await link.isHeld();
  await upload(entry(page, 'second.exe'));
  await expect(entry(page, 'second.exe')).toContainText('Waiting its turn');
  await entry(page, 'first.iso').getByRole('button', { name: 'Cancel' }).click();
  await expect(entry(page, 'second.exe')).toContainText('Analysing');
  link.letGo();
  await expect.poll(() => uploads(service)[0].wasCut).toBe(true);
  await expect(entry(page, 'first.iso')).toContainText(/Cancelled.*cannot be taken back/);
  expect(await copies(loupe)).toBe(0);
});

test('an upload is watched and cancelled even when the browser lists its inner frame first', async ({
  loupe,
  service,
}) => {
  const page = await unknownFile(loupe, onDisk('first.iso', 24).path);
  const link = heldLink(service);
  await upload(page);
  await link.isHeld();
  // The browser's own order is a matter of chance.
  await loupe.worker.evaluate(() => {
    const list = chrome.runtime.getContexts.bind(chrome.runtime);
    globalThis.looks = 0;
    for (const { runtime } of [chrome, globalThis.browser ?? chrome])
      runtime.getContexts = async (filter) => {
        globalThis.looks++;
        return (await list(filter)).toSorted((a, b) => b.frameId - a.frameId);
      };
  });
  await expect.poll(() => loupe.worker.evaluate(() => globalThis.looks), { timeout: 15_000 }).toBeGreaterThan(1);
  await expect(entry(page)).toContainText('Uploading');
  await entry(page).getByRole('button', { name: 'Cancel' }).click();
  await expect(entry(page)).toContainText(/Cancelled.*cannot be taken back/);
  await expect.poll(() => copies(loupe)).toBe(0);
  link.letGo();
  await expect.poll(() => uploads(service)[0].wasCut).toBe(true);
});

test('a copy is deleted when it is a day old', async ({ loupe }) => {
  const page = await unknownFile(loupe);
  expect(await copies(loupe)).toBe(1);
  await loupe.skipHours(24);
  await loupe.ringAlarm();
  await expect(entry(page)).toContainText('deleted after a day');
  await expect(page.getByRole('button', { name: 'Upload' })).toHaveCount(0);
  expect(await copies(loupe)).toBe(0);
});

test('files come several at once by drop and paste, and odd ones get a refusal or a warning', async ({ loupe }) => {
  const page = loupe.optionsPage;
  await page.getByLabel('File', { exact: true }).waitFor();
  await longEnough(300);
  await page.evaluate(() => {
    const holding = (files) =>
      Object.entries(files).reduce(
        (transfer, [name, text]) => (transfer.items.add(new File([text], name)), transfer),
        new DataTransfer(),
      );
    document.body.dispatchEvent(
      new DragEvent('drop', { bubbles: true, dataTransfer: holding({ 'empty.exe': '', 'notes.xyz': 'a' }) }),
    );
    document.body.dispatchEvent(
      new ClipboardEvent('paste', {
        bubbles: true,
        clipboardData: holding({ 'Fwd.EML': 'b', 'cv\u202Efdp.exe': 'c' }),
      }),
    );
  });
  await expect(entry(page, 'empty.exe')).toContainText(new RegExp(`It is empty.*${digest('md5', '')}`));
  await expect(entry(page, 'notes.xyz')).toContainText('does not list this type');
  await expect(entry(page, 'Fwd.EML')).toContainText('The whole message would be sent');
  await expect(entry(page, 'cv[U+202E]fdp.exe')).toContainText('others may see it');
  await expect(page.getByRole('button', { name: 'Upload' })).toHaveCount(3);

  await choose(
    page,
    [1, 2, 3, 4, 5, 6].map((at) => made(`${at}.exe`)),
  );
  await longEnough();
  await expect(entry(page)).toHaveCount(4);
  await page.getByRole('button', { name: 'Check 6 files (up to 6 lookups)' }).click();
  await expect(page.getByRole('link', { name: 'All 10 files' })).toBeVisible();
  await expect(loupe.ask({ type: 'add-file', name: 'a.exe', size: 1, private: true })).rejects.toThrow(
    'private window',
  );
});

test('the popup hands a file over 100 MB to the workbench, which refuses the upload and shows the hashes', async ({
  loupe,
}) => {
  const path = test.info().outputPath('disk.img');
  writeFileSync(path, '');
  truncateSync(path, 100 * MIB + 1);
  const popup = await loupe.open('/popup.html');
  const opened = loupe.context.waitForEvent('page');
  await choose(popup, path);
  const page = await opened;
  await popup.close();
  await expect(entry(page)).toContainText('over the service’s limit of 100 MB');
  await expect(entry(page)).toContainText(digest('sha1', Buffer.alloc(100 * MIB + 1)), { timeout: 60_000 });
  await expect(entry(page)).toContainText('no report');
  await expect(page.getByRole('button', { name: 'Upload' })).toHaveCount(0);
  expect(await copies(loupe)).toBe(0);
});

test('a full disk gives a clear error, and the file still gets its hashes and verdict', async ({ loupe }) => {
  const failWrites = (all) =>
    loupe.worker.evaluate((failsAll) => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (value, key) {
        if (failsAll || value instanceof Blob) throw new DOMException('', 'QuotaExceededError');
        return put.call(this, value, key);
      };
    }, all);
  await failWrites(false);
  await choose(loupe.optionsPage, made('a.xlsm', 'an invented loader'));
  await expect(entry(loupe.optionsPage)).toContainText(/Malicious.*the disk seems to be full/);
  await failWrites(true);
  await choose(loupe.optionsPage, made('b.exe'));
  await expect(loupe.optionsPage.getByRole('alert')).toContainText(/“b.exe” could not be added.*disk may be full/);
});

test('after a dropped upload, the entry keeps the chosen run and never says that nothing was uploaded', async ({
  loupe,
  service,
}) => {
  const page = await unknownFile(loupe);
  await page.getByLabel('Sandbox').selectOption('centos_7_x64');
  await page.getByLabel('Run time').fill('180');
  service.script({ drop: true }, VERDICT);
  await upload(page);
  await expect(entry(page)).toContainText('failed or was dropped');
  await page.reload();
  await expect(page.getByLabel('Sandbox')).toHaveValue('centos_7_x64');
  await expect(page.getByLabel('Run time')).toHaveValue('180');
  await page.getByRole('button', { name: 'Check again' }).click();
  await expect(entry(page)).toContainText(/Malicious.*Treat it as sent/);
  await expect(entry(page)).not.toContainText('Nothing was uploaded');
});
