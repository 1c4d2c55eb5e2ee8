// How quick Loupe stays in a profile with a full cache and a full history, and with many tabs open.
import { setTimeout as wait } from 'node:timers/promises';
import { startExtension } from '../e2e/support/extension.js';
import { checkButton, pasted } from '../e2e/support/lists.js';
import { KEYS, startService } from '../stand-in/service.js';
import { startSite } from '../stand-in/site.js';
import { cpuOf, inTurns, reportRatio, runScenes } from './compare.js';

const [service, site] = [await startService(), await startSite()];
const lookUp = (value, action = 'click') => ({ type: 'look-up', indicator: { type: 'domain', value }, action });
const HOVER = lookUp('login.example.net', 'hover');

async function startProfile() {
  const loupe = await startExtension();
  await loupe.connect(service, KEYS.premium);
  for (const value of ['a.example.com', 'b.example.com', 'c.example.com', 'login.example.net'])
    await loupe.ask(lookUp(value));
  // The options page would ask for the cache's size after every answer.
  await loupe.optionsPage.goto(`${loupe.home}/workbench.html#/files`);
  return loupe;
}

/** Copies one real record of a database under other names, as a year of lookups would have left them. */
async function multiply({ name, count, bytesEach }) {
  const done = (target, type = 'success') =>
    new Promise((resolve) => target.addEventListener(type, () => resolve(target.result)));
  const database = await done(indexedDB.open(name));
  const records = database.transaction('records', 'readwrite').objectStore('records');
  const keyOf = (value) => (name === 'cache' ? ['value', value] : value);
  const model = JSON.stringify(await done(records.get(keyOf('login.example.net'))));
  for (let at = 0; at < count; at++) {
    const record = JSON.parse(model.replaceAll('login.example.net', `old-${at}.example.net`));
    if (name === 'history') record.at -= 1e6 + at;
    for (const answer of record.answers ?? []) {
      answer.bytes = bytesEach;
      answer.assessment.checkedAt -= 1e9 + at;
      records.put('x'.repeat(bytesEach), ['reply', answer.reply]);
    }
    records.put(record, keyOf(`old-${at}.example.net`));
  }
  if (name === 'cache') records.put({ answers: count, bytes: count * bytesEach }, 'size');
  await done(records.transaction, 'complete');
  database.close();
}

const timed = (loupe, request) =>
  loupe.optionsPage.evaluate(async (message) => {
    const start = performance.now();
    await chrome.runtime.sendMessage(message);
    return performance.now() - start;
  }, request);

async function hovers(loupe, goesOn) {
  const times = [];
  do times.push(await wait(30).then(() => timed(loupe, HOVER)));
  while (await goesOn(times.length));
  return times;
}

async function withList(loupe, size, work) {
  const page = await pasted(
    loupe,
    Array.from({ length: size }, (_, at) => `host-${at}.${crypto.randomUUID().slice(0, 8)}.example.com`),
  );
  const end = service.log.length + size;
  await checkButton(page).click();
  await page.getByRole('button', { name: 'Pause' }).waitFor();
  await page.close();
  return work(() => service.log.length < end);
}

const [fresh, used] = [await startProfile(), await startProfile()];
await used.optionsPage.evaluate(multiply, { name: 'history', count: 5000 });

async function recent() {
  const [ours, theirs] = await inTurns([used, fresh], (loupe) => timed(loupe, { type: 'recent', most: 4 }), 31);
  reportRatio('Recent lookups with 5,000 in the history', ours, theirs, 'ms', 1.5);
}

async function popup() {
  const idle = await hovers(used, (count) => count < 31);
  const page = await used.open('/popup.html');
  const busy = await withList(used, 300, (isRunning) => hovers(used, isRunning));
  await page.close();
  reportRatio('A cached hover with the popup open during a list run', busy, idle, 'ms', 3);
}

async function trim() {
  await used.optionsPage.evaluate(multiply, { name: 'cache', count: 12_500, bytesEach: 4000 });
  await wait(3000);
  const idle = await hovers(used, (count) => count < 31);
  await used.ask(lookUp('one-more.example.com'));
  let size;
  void used.ask({ type: 'cache-size' }).then((fitted) => (size = fitted));
  const busy = await hovers(used, () => !size);
  reportRatio(
    'A cached hover while a full cache is trimmed',
    busy,
    idle,
    'ms',
    3,
    `to ${(size.bytes / 1e6).toFixed(0)} MB`,
  );
}

async function tabs() {
  await used.change({ defaultLevel: 'off' });
  const run = () =>
    cpuOf(used.context, () =>
      withList(used, 200, async (isRunning) => {
        while (isRunning()) await wait(100);
      }),
    );
  const [without] = await inTurns([used], run, 3);
  for (let at = 0; at < 40; at++) await used.open(site.serve('<p>198.51.100.7', { host: `site-${at}.test` }));
  await wait(3000);
  const [withTabs] = await inTurns([used], run, 3);
  reportRatio('A list run with 40 Off tabs open: CPU', withTabs, without, 'ms', 1.2);
}

await runScenes({ recent, popup, trim, tabs });
await Promise.all([fresh.context.close(), used.context.close()]);
service.close();
site.close();
