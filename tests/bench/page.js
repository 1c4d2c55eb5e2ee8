// How soon marks and cards appear on a long table. `everyday.js` measures what they cost a page.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD } from '../../scripts/launch.js';
import { startExtension } from '../e2e/support/extension.js';
import { openHideable } from '../e2e/support/hideable.js';
import { pointOf } from '../e2e/support/marks.js';
import { pictureChanges } from '../e2e/support/screen.js';
import { KEYS, startService } from '../stand-in/service.js';
import { startSite } from '../stand-in/site.js';
import * as scenes from './scenes.js';
import { measure, percentile } from './trace.js';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [5000, 50_000];
const ARRIVALS = 3;
const viewport = { width: 1280, height: 720 };

const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const median = (values) => percentile(values, 0.5);
const results = [];

function report(name, value, unit, limit, note = '') {
  results.push(value <= limit);
  console.log(
    `  ${name.padEnd(56)}${`${value.toFixed(unit === '×' ? 2 : 1)} ${unit}`.padStart(12)}   ${value <= limit ? 'within' : 'OVER  '} ${String(limit).padEnd(5)} ${note}`,
  );
}

const reportMarks = (when, times) =>
  report(`visible marks, ${when}, worst`, Math.max(...times), 'ms', 100, `median ${median(times).toFixed(0)} ms`);

const [service, site] = [await startService(), await startSite()];
const loupe = await startExtension({ viewport });
await loupe.connect(service, KEYS.premium);
await loupe.setLevel(site.origin(), 'console');

async function openTable(context, rows) {
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(site.url(`rows.html#${rows}`));
  await wait(500);
  return page;
}

/** Waits until the count of the whole document is done. */
async function settle(page) {
  for (let tries = 0; tries < 60; tries++) if (!(await measure(page, () => wait(1500))).calls) return;
}

async function cachedCard(page, where = '') {
  await loupe.ask({ type: 'look-up', indicator: { type: 'domain', value: 'host-3.example.com' }, action: 'click' });
  await page.evaluate(() => scrollTo(0, 0));
  await page.bringToFront();
  const { hoverDelayMs } = (await loupe.ask({ type: 'status' })).settings;
  const { x, y } = await pointOf(page, 'host-3.example.com');
  const times = [];
  for (let turn = 0; turn < 15; turn++) {
    await page.keyboard.press('Escape');
    await page.mouse.move(1100, 600);
    await wait(700);
    await page.evaluate(scenes.watchForPointer);
    const { changes } = await pictureChanges(page, () => page.mouse.move(x, y).then(() => wait(hoverDelayMs + 500)));
    times.push((changes[0] ?? Infinity) - (await page.evaluate(() => pointerMoved)) - hoverDelayMs);
  }
  await page.keyboard.press('Escape');
  const note = `median ${median(times).toFixed(0)} ms; the first ${times[0].toFixed(0)} ms`;
  report(`cached card${where} after the hover delay, worst`, Math.max(...times), 'ms', 100, note);
}

async function table(rows) {
  console.log(`\n${rows.toLocaleString('en')} rows of three indicators, on a Console site`);
  let page;
  const timeToMarks = (change) => page.evaluate(scenes.timeToMarks, change);
  const tables = [];
  for (let round = 0; round < ARRIVALS; round++) {
    await page?.close();
    page = await openTable(loupe.context, 0);
    tables.push(await measure(page, () => timeToMarks({ rows })));
  }
  reportMarks(
    'after the whole table arrives',
    tables.map(({ result }) => result),
  );
  const counting = await measure(page, () => wait(3000));
  await settle(page);
  report('calls of our script in 3 idle seconds', (await measure(page, () => wait(3000))).calls, '', 0);
  await cachedCard(page);
  const [jumps, arrivals] = [[], []];
  for (const scrollShare of [0.5, 0.9, 0.2, 0.7, 0])
    jumps.push(await wait(600).then(() => timeToMarks({ scrollShare })));
  for (let turn = 0; turn < 5; turn++) arrivals.push(await wait(600).then(() => timeToMarks({ rows: 40 })));
  reportMarks('after a jump', jumps);
  reportMarks('after a screen of new rows', arrivals);
  await page.close();

  report('longest task of ours', Math.max(...[...tables, counting].map(({ longest }) => longest)), 'ms', 100);
}

async function lag(rows) {
  const page = await openTable(loupe.context, rows);
  const lags = await page.evaluate(scenes.lagWhileStreaming, { seconds: 10, rowsASecond: 100 });
  report(
    `100 rows a second on ${rows.toLocaleString('en')}: wait for marks, worst`,
    Math.max(...lags),
    'ms',
    100,
    `95th percentile ${percentile(lags, 0.95).toFixed(0)} ms; ${lags.filter((each) => each > 100).length} of ${lags.length} rows over the limit`,
  );
  await page.close();
}

async function memory() {
  const page = await openTable(loupe.context, 500);
  const session = await page.context().newCDPSession(page);
  async function afterRows(count) {
    await page.evaluate(scenes.churn, { batches: count / 250, size: 250 });
    await settle(page);
    for (let turn = 0; turn < 3; turn++) await session.send('HeapProfiler.collectGarbage');
    return {
      bytes: (await session.send('Runtime.getHeapUsage')).usedSize,
      nodes: (await session.send('Memory.getDOMCounters')).nodes,
    };
  }
  const [before, after] = [await afterRows(10_000), await afterRows(100_000)];
  report(
    'heap growth over 100,000 rows that came and went',
    (after.bytes - before.bytes) / 1e6,
    'MB',
    1,
    `nodes ${before.nodes} and ${after.nodes}`,
  );
  await page.close();
}

async function hiddenTab() {
  const { page, hide, close } = await openHideable(site.url('rows.html#500'));
  const addRows = () =>
    measure(page, async () => {
      for (let turn = 0; turn < 20; turn++) await page.evaluate(() => addRows(10, 'afterbegin')).then(() => wait(100));
    });
  const shown = await addRows();
  await hide();
  await wait(1000);
  report(
    'calls of our script while a hidden tab gets rows',
    (await addRows()).calls,
    '',
    0,
    `${shown.calls} while it was shown`,
  );
  await close();
}

console.log('\nThe scripts, minified');
for (const name of ['page.js', 'marks.js', 'cards.js', 'background.js'])
  console.log(`  ${name}: ${(statSync(join(BUILD, name)).size / 1000).toFixed(1)} kB`);
const short = await openTable(loupe.context, 200);
await cachedCard(short, ' on 200 rows');
await short.close();
for (const rows of SIZES) await table(rows);
console.log('\nOver time');
for (const rows of [200, 5000]) await lag(rows);
await memory();
await hiddenTab();

await loupe.context.close();
service.close();
site.close();
console.log(`\n${results.filter(Boolean).length} of ${results.length} figures are within their limits.`);
