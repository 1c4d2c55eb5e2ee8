// 1,000 addresses matched against lists of ranges, beside a list of exact addresses. The three browsers take turns.
import { setTimeout as wait } from 'node:timers/promises';
import { startExtension } from '../e2e/support/extension.js';
import { startLists } from '../stand-in/lists.js';
import { startSite } from '../stand-in/site.js';
import { timedPeek } from './peek.js';
import { percentile } from './trace.js';

const TURNS = 31;
const FIRST = 11 * 2 ** 24;
const STEP = 1024;

const textOf = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255).join('.');
const addressAt = (at) => textOf(FIRST + at * STEP);

/** Every prefix length from 10 to 31 is in use, as in a real block list. The few wide ranges lie apart from the rest. */
const rangeAt = (at, size) =>
  at < size - 12 ? `${addressAt(at)}/${22 + (at % 10)}` : `${130 + size - at}.0.0.0/${9 + size - at}`;

const [lists, site] = [await startLists(), await startSite()];

async function browserWith(name, size, entryAt) {
  const loupe = await startExtension();
  await loupe.setLevel(site.origin(), 'console');
  await loupe.open(site.serve('<p>A console'));
  const address = lists.put(`/${name}`, `${Array.from({ length: size }, (_, at) => entryAt(at, size)).join('\n')}\n`);
  const start = performance.now();
  await loupe.ask({ type: 'subscribe', lists: [{ address: encodeURI(address) }] });
  for (let status; status?.entries !== size; await wait(100)) {
    [status] = await loupe.ask({ type: 'subscriptions' });
    if (status.failure) throw new Error(JSON.stringify(status.failure));
  }
  return { name, size, loupe, seconds: (performance.now() - start) / 1000, times: [] };
}

const all = [
  await browserWith('exact', 1_000_000, addressAt),
  await browserWith('ranges', 10_000, rangeAt),
  await browserWith('ranges', 1_000_000, rangeAt),
];
await wait(3000);
for (let turn = 0; turn < TURNS; turn++)
  for (const { loupe, size, times } of all) {
    const values = Array.from({ length: 1000 }, (_, at) => ({
      type: 'ipv4',
      value: addressAt(at % 2 ? (at * 7919 + turn * 104_729) % (size - 12) : size + at + turn),
    }));
    const { ms, hits } = await timedPeek(loupe, values);
    if (hits !== 500) throw new Error(`${hits} hits, not 500.`);
    times.push(ms);
    await wait(50);
  }

console.log(`\n1,000 addresses, half of them listed. Median of ${TURNS} turns`);
const [exact, few, many] = all.map(({ times }) => percentile(times, 0.5));
for (const { name, size, seconds, times } of all) {
  const ms = percentile(times, 0.5).toFixed(1);
  console.log(
    `  ${`${size.toLocaleString('en')} ${name}`.padEnd(22)}${ms.padStart(7)} ms   read in ${seconds.toFixed(1)} s`,
  );
}
console.log(
  `  Many ranges to few: ${(many / few).toFixed(2)}, aim about 1. To exact: ${(many / exact).toFixed(2)}, aim 2.`,
);

for (const { loupe } of all) await loupe.context.close();
lists.close();
site.close();
