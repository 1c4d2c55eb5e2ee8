// What Loupe costs the pages that are open all day, beside a browser without it.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';
import { BUILD, launchBrowser, launchWithExtension, LOOPBACK_ONLY } from '../../scripts/launch.js';
import { startExtension } from '../e2e/support/extension.js';
import { marksIn } from '../e2e/support/marks.js';
import { startSite } from '../stand-in/site.js';
import { cpuOf, inTurns, reportRatio, runScenes } from './compare.js';
import { memoryGauge } from './memory.js';
import { measure } from './trace.js';

const viewport = { width: 1280, height: 720 };
const site = await startSite();
const bare = await launchBrowser({ viewport, args: LOOPBACK_ONLY });
const loupe = await startExtension({ viewport });
await loupe.setLevel(site.origin('off.example.test'), 'off');
await loupe.optionsPage.goto('about:blank');
const SIDES = [loupe.context, bare];

/** The least that any extension with a script in every frame costs: the same manifest entry, and scripts that do nothing. */
async function withEmptyExtension(work) {
  const extension = mkdtempSync(join(tmpdir(), 'loupe-empty-'));
  const { manifest_version, version, background, content_scripts } = JSON.parse(
    readFileSync(join(BUILD, 'manifest.json')),
  );
  const manifest = { name: 'Empty', manifest_version, version, background, content_scripts };
  const files = { 'manifest.json': JSON.stringify(manifest), 'page.js': ';', 'background.js': ';' };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(extension, name), text);
  const { context } = await launchWithExtension({ extension, viewport, args: LOOPBACK_ONLY });
  await work(context);
  await context.close();
  rmSync(extension, { recursive: true });
}

/** The browser collects what a page's loading left behind within this time. */
const SETTLING_MS = 15_000;

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('');
const PROSE = '<p>The quarterly review is on Thursday. Please bring your notes, and <a href="/rooms">book a room</a>.';
const address = (at) => `198.51.${(at >> 8) & 255}.${at & 255}`;

function withFrames(count, host, body = '') {
  const frame = site.serve(`<!doctype html>${PROSE}`, { host });
  return site.serve(
    `<!doctype html>${body}${times(count, () => `<iframe src="${frame}" width=110 height=50></iframe>`)}`,
    { host },
  );
}

async function inPage(context, url, work) {
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  await wait(1000);
  const result = await work(page);
  if (context !== bare && !(await marksIn(page)).length) throw new Error('The scene has no marks.');
  await page.close();
  return result;
}

async function frames(empty) {
  const [marked, off] = [withFrames(200), withFrames(200, 'off.example.test')];
  const sides = [
    [loupe.context, marked],
    [loupe.context, off],
    [empty, marked],
    [bare, marked],
  ];
  const [ours, onOff, least, theirs] = await inTurns(sides, async ([context, url]) => {
    const page = await context.newPage();
    const ms = await cpuOf(context, () => page.goto(url).then(() => wait(1000)));
    await page.close();
    // Taking 200 frames down goes on after the tab has closed, and must not count for the next side.
    await wait(2000);
    return ms;
  });
  reportRatio('200 small frames: CPU to load', ours, theirs, 'ms', 1.15);
  reportRatio('The same on an Off site', onOff, theirs, 'ms', 1.1);
  reportRatio('The same with an empty extension', least, theirs, 'ms', 1.1);
}

async function tabs(empty) {
  const article = times(40, () => PROSE);
  const withValue = `${article}<p>Write to help@example.org.`;
  const sides = [
    [loupe.context, article],
    [loupe.context, withValue],
    [empty, article],
    [bare, article],
  ];
  const [ours, marked, least, theirs] = await inTurns(
    sides,
    async ([context, body]) => {
      const pages = [];
      for (let at = 0; at < 40; at++) {
        pages.push(await context.newPage());
        await pages.at(-1).goto(withFrames(6, `site-${at}.test`, body));
      }
      await wait(SETTLING_MS);
      const mebibytes = (await memoryGauge(context))();
      for (const page of pages) await page.close();
      return mebibytes;
    },
    1,
  );
  reportRatio('40 tabs of 6 frames: memory', ours, theirs, 'MiB', 1.15);
  reportRatio('The same with a mark in each tab', marked, theirs, 'MiB', 1.15);
  reportRatio('The same with an empty extension', least, theirs, 'MiB', 1.15);
}

const scrollAndChange = (count) =>
  new Promise((resolve) => {
    const [start, lines] = [performance.now(), document.body.children];
    let done = 0;
    (function frame() {
      scrollBy(0, 110);
      lines[Math.floor(scrollY / 22) + 10].lastChild.textContent = `${done} events`;
      if (++done < count) requestAnimationFrame(frame);
      else resolve((performance.now() - start) / count);
    })();
  });

async function rows() {
  const row = (at) =>
    `<div style="height:22px;contain:size layout"><span>${address(at)}</span> <span>host-${at}.example.com</span> <span>${at.toString(16).padStart(32, 'a1')}</span> <span>0 events</span></div>`;
  const url = site.serve(`<!doctype html><body style="margin:0;font:14px/22px monospace">${times(20_000, row)}`);
  const [ours, theirs] = await inTurns(SIDES, (context) =>
    inPage(context, url, (page) => page.evaluate(scrollAndChange, 150)),
  );
  reportRatio('20,000 rows, scrolled while a cell changes: frame time', ours, theirs, 'ms', 1.25);
}

async function log() {
  const line = (at) =>
    `2031-01-30T09:05:00Z accept tcp ${address(at)}:443 host-${at}.example.com bytes=${at} rule=outbound-default\n`;
  const url = site.serve(times(200_000, line), { type: 'text/plain' });
  async function scrolls(page) {
    for (let turn = 0; turn < 10; turn++) await page.evaluate(() => scrollBy(0, 700)).then(() => wait(300));
  }
  let longest = 0;
  const [ours, theirs] = await inTurns(SIDES, (context) =>
    inPage(context, url, async (page) => {
      await wait(2000);
      const ms = await cpuOf(context, () => scrolls(page));
      if (context !== bare) longest = Math.max(longest, (await measure(page, () => scrolls(page))).longestInAll);
      return ms;
    }),
  );
  reportRatio(
    'Ten scrolls of a 20 MB log: CPU',
    ours,
    theirs,
    'ms',
    3,
    `longest task of ours ${longest.toFixed(0)} ms, aim 100`,
  );
}

const animate = (seconds) =>
  new Promise((resolve) => {
    const [start, bars] = [performance.now(), [...document.querySelectorAll('i')].slice(0, 20)];
    (function frame() {
      const passed = performance.now() - start;
      for (const [at, bar] of bars.entries()) bar.style.opacity = 0.6 + 0.4 * Math.sin(passed / 200 + at);
      document.querySelector('time').textContent = `${Math.floor(passed / 1000)} s`;
      if (passed < seconds * 1000) requestAnimationFrame(frame);
      else resolve();
    })();
  });

async function application() {
  const tile = (at) => `<div style="width:110px;contain:content"><b>Item ${at}</b><i>▮</i><span>ready</span></div>`;
  const panel = () =>
    `<section style="display:flex;flex-wrap:wrap;content-visibility:auto;contain-intrinsic-height:260px">${times(140, tile)}</section>`;
  const url = site.serve(
    `<!doctype html><time style="display:block;height:20px;contain:strict"></time><p>${times(11, (at) => `${address(at)} `)}</p>${times(100, panel)}`,
  );
  const [ours, theirs] = await inTurns(SIDES, (context) =>
    inPage(context, url, async (page) => {
      const session = await context.newCDPSession(page);
      await session.send('Performance.enable', { timeDomain: 'threadTicks' });
      const busy = async () =>
        (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
      await page.evaluate(animate, 1);
      const before = await busy();
      await page.evaluate(animate, 3);
      return ((await busy()) - before) * 1000;
    }),
  );
  reportRatio('An animated application of 100,000 nodes: main thread', ours, theirs, 'ms', 1.3);
}

await runScenes({
  frames: () => withEmptyExtension(frames),
  rows,
  log,
  application,
  tabs: () => withEmptyExtension(tabs),
});
await Promise.all([bare.close(), loupe.context.close()]);
site.close();
