// Feeds in a real browser: 90 packages applied, and then matched against.
import { startExtension } from '../e2e/support/extension.js';
import { packageOf, timeOf } from '../stand-in/feeds.js';
import { stixIndicator } from '../stand-in/packages.js';
import { KEYS, startService } from '../stand-in/service.js';
import { startSite } from '../stand-in/site.js';
import { memoryGauge, workerHeapGauge } from './memory.js';
import { timedPeek } from './peek.js';
import { percentile } from './trace.js';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100_000, 1_000_000];
const PACKAGES = 90;

const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const report = (name, value, unit, note = '') =>
  console.log(`  ${name.padEnd(50)}${`${value.toFixed(value < 100 ? 1 : 0)} ${unit}`.padStart(12)}   ${note}`);
const reportTimes = (name, times, aim) =>
  report(name, percentile(times, 0.5), 'ms', `worst ${Math.max(...times).toFixed(0)} ms${aim ? `, aim ${aim}` : ''}`);

const indicatorAt = (at) =>
  [
    { type: 'domain', value: `host-${at}.example.com` },
    { type: 'ipv6', value: `2001:db8::${(1 + (at >> 12)).toString(16)}:${(1 + (at & 0xfff)).toString(16)}` },
    { type: 'url', value: `https://files.example.org/${at}/update.exe` },
    { type: 'sha256', value: `a1${at.toString(16).padStart(62, '0')}` },
  ][at % 4];

/** Times a request from a page of the extension, there and back. */
const timedAsk = (page, request) =>
  page.evaluate(async (message) => {
    const start = performance.now();
    const { value } = await chrome.runtime.sendMessage(message);
    return { ms: performance.now() - start, value };
  }, request);

async function peeks(loupe, size, listed, before = () => wait(200)) {
  const times = [];
  for (let turn = 0; turn < 7; turn++) {
    const values = Array.from({ length: 1000 }, (_, at) =>
      indicatorAt(at < listed ? (at * 7919 + turn * 104_729) % size : size + at),
    );
    await before();
    const { ms, hits } = await timedPeek(loupe, values);
    if (hits !== listed) throw new Error(`${hits} hits, not ${listed}.`);
    times.push(ms);
  }
  return times;
}

const durations = [];
for (const size of SIZES) {
  console.log(`\n${size.toLocaleString('en')} entries over ${PACKAGES} packages`);
  const [service, site] = [await startService(), await startSite()];
  for (let back = 0; back < PACKAGES; back++) {
    const [from, to] = [back, back + 1].map((each) => Math.floor((each * size) / PACKAGES));
    service.publish(
      'hash',
      timeOf('hash', back),
      packageOf(Array.from({ length: to - from }, (_, at) => stixIndicator(indicatorAt(from + at).value))),
    );
  }
  const loupe = await startExtension();
  await loupe.connect(service, KEYS.premium);
  await loupe.setLevel(site.origin(), 'console');
  await loupe.open(site.serve('<p>A console'));
  const { feeds } = (await loupe.ask({ type: 'status' })).settings;

  const memory = await memoryGauge(loupe.context, '--extension-process');
  const [atRest, start, hovers] = [memory(), performance.now(), []];
  const heap = await workerHeapGauge(loupe.context);
  let [peak, heapPeak] = [atRest, 0];
  await loupe.change({ feeds: { ...feeds, hash: { isOn: true, pastDays: PACKAGES, keepDays: 365 } } });
  for (let status; !status?.syncedAt || status.packagesLeft || status.progress; await wait(250)) {
    [peak, heapPeak] = [Math.max(peak, memory()), Math.max(heapPeak, await heap())];
    hovers.push(
      (await timedAsk(loupe.optionsPage, { type: 'look-up', indicator: indicatorAt(0), action: 'hover' })).ms,
    );
    status = (await loupe.ask({ type: 'feeds' })).find(({ feed }) => feed === 'hash');
    if (status.failure) throw new Error(JSON.stringify(status.failure));
  }
  durations.push((performance.now() - start) / 1000);
  const { bytes } = (await loupe.ask({ type: 'feeds' })).find(({ feed }) => feed === 'hash');
  report(
    'import',
    durations.at(-1),
    's',
    `${(bytes / 1e6).toFixed(0)} MB stored${durations.length > 1 ? `, ${(durations.at(-1) / durations[0]).toFixed(1)} times as long` : ''}`,
  );
  await heap.stop();
  report('peak of the worker’s heap', heapPeak, 'MiB', 'aim 200');
  report(
    'peak memory of the extension’s process',
    peak,
    'MiB',
    `${atRest.toFixed(0)} MiB at rest, with the options page`,
  );
  report(
    'a cached hover’s answer during the import',
    percentile(hovers, 0.5),
    'ms',
    `95th percentile ${percentile(hovers, 0.95).toFixed(0)} ms, worst ${Math.max(...hovers).toFixed(0)} ms`,
  );
  await wait(3000);
  for (const listed of [0, 100, 1000])
    reportTimes(`1,000 values matched, ${listed} of them listed`, await peeks(loupe, size, listed), 100);

  const session = await loupe.context.newCDPSession(loupe.optionsPage);
  await session.send('ServiceWorker.enable');
  const wakes = [];
  for (let turn = 0; turn < 7; turn++) {
    await session.send('ServiceWorker.stopAllWorkers');
    await wait(1000);
    const { ms, hits } = await timedPeek(loupe, [indicatorAt(turn * 997)]);
    if (!hits) throw new Error('No hit after waking.');
    wakes.push(ms);
    await wait(500);
  }
  reportTimes('the first match, with the worker’s start', wakes, 200);
  await loupe.context.close();
  service.close();
  site.close();
}
