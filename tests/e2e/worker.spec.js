import { KEYS, startService } from '../stand-in/service.js';
import { FILES } from '../stand-in/stories.js';
import { cardIn, hover, press } from './support/cards.js';
import { expect, gate, longEnough, lookUpIn, test } from './support/fixtures.js';

test.use({ usesOptions: false });

const ip = (value) => ({ type: 'look-up', indicator: { type: 'ipv4', value }, action: 'click' });

test('an analysis is polled across a stop of the worker, and the open card updates itself', async ({
  loupe,
  service,
}) => {
  const page = await loupe.list(FILES.pending.sha256);
  expect((await hover(page, FILES.pending.sha256)).verdict).toBe('Analysing');
  await press(page, 'Pin');
  await loupe.stopWorker();
  await loupe.ask({ type: 'status' });
  expect(await loupe.worker.evaluate(() => globalThis.hasNotStopped)).toBeUndefined();
  expect((await cardIn(page, '2 of 22 engines', { timeout: 30_000 })).verdict).toBe('Suspicious');
  expect(service.log).toHaveLength(3);
  await expect.poll(() => loupe.worker.evaluate(() => chrome.alarms.getAll())).toEqual([]);
});

test('an analysis goes on after the browser restarts, and asking meanwhile costs nothing', async ({
  loupe,
  service,
}) => {
  for (const _ of [1, 2])
    await expect(await lookUpIn(await loupe.options(), FILES.pending.md5)).toContainText('Analysing');
  await loupe.restart();
  await expect.poll(() => service.log.length, { timeout: 30_000 }).toBe(3);
  await expect(await lookUpIn(await loupe.options(), FILES.pending.md5)).toContainText('Suspicious');
  expect(service.log).toHaveLength(3);
});

test('a card that waits for an analysis learns that it failed', async ({ loupe, service }) => {
  service.script({ status: 202, msg: ' In Progress' }, { status: 429, msg: 'Beyond daily quotas limitation' });
  await expect(await lookUpIn(await loupe.options(), FILES.loader.md5)).toContainText('daily quota is spent');
});

test('equal requests in flight share one call', async ({ loupe, service }) => {
  const { until, open } = gate();
  service.script({ until });
  const answers = Promise.all([1, 2, 3, 4, 5, 6].map(() => loupe.ask(ip('203.0.113.44'))));
  await longEnough();
  open();
  expect((await answers).map(({ findings }) => findings[0].outcome.assessment.verdict)).toEqual(
    Array(6).fill('malicious'),
  );
  expect(service.log).toHaveLength(1);
});

test('a hover is answered while background work waits', async ({ loupe, service, site }) => {
  await loupe.setLevel(site.origin(), 'console');
  const page = await loupe.list('203.0.113.44');
  await loupe.change({ autoCheck: true });
  const other = await loupe.list('A page');
  await page.evaluate(() => (document.body.hidden = true));
  const { until, open } = gate();
  service.script({ until }, { until });
  const background = [1, 2, 3, 4, 5, 6].map((at) =>
    loupe.asContentScript(other, { ...ip(`198.51.100.${at}`), action: 'auto' }),
  );
  await expect.poll(() => service.log.length).toBe(2);
  await longEnough();
  await page.evaluate(() => (document.body.hidden = false));
  expect((await hover(page, '203.0.113.44')).verdict).toBe('Malicious');
  expect(service.log.map(({ subject }) => subject).slice(2)).toEqual(['203.0.113.44']);
  open();
  await Promise.all(background);
});

test('answers live as long as their verdict allows, which the user can change', async ({ loupe, service }) => {
  const askBoth = async () => {
    const from = service.log.length;
    for (const value of ['203.0.113.44', '198.51.100.9']) await loupe.ask(ip(value));
    return service.log.slice(from).map(({ subject }) => subject);
  };
  await askBoth();
  await loupe.skipHours(3);
  expect(await askBoth()).toEqual(['198.51.100.9']);

  const options = await loupe.options();
  await options.getByLabel('Malicious', { exact: true }).fill('2.5');
  await options.keyboard.press('Tab');
  await expect.poll(async () => (await loupe.ask({ type: 'status' })).settings.cacheHours.malicious).toBe(2.5);
  service.script({ status: 500, msg: 'System error' });
  await expect(await lookUpIn(await loupe.options(), '203.0.113.44')).toContainText(
    /Malicious\s*last known.*fault on its side/s,
  );
  expect(await askBoth()).toEqual(['203.0.113.44']);
});

test('the cache keeps to its size by dropping the oldest, and is cleared on request', async ({ loupe, service }) => {
  await loupe.change({ cacheMegabytes: 1 });
  for (let at = 1; at <= 8; at++) {
    service.script({ data: { verdict: 'malicious', padding: 'x'.repeat(200_000) } });
    await loupe.ask(ip(`198.51.100.${at}`));
  }
  expect((await loupe.ask({ type: 'cache-size' })).bytes).toBeLessThanOrEqual(1e6);
  for (const value of ['198.51.100.8', '198.51.100.1']) await loupe.ask(ip(value));
  expect(service.calls().slice(8)).toEqual(['/v2/ip/query 198.51.100.1']);

  const options = await loupe.options();
  await options.getByRole('button', { name: 'Clear cache' }).click();
  await expect(options.getByText('Holds 0 answers')).toBeVisible();
  await loupe.ask(ip('198.51.100.8'));
  expect(service.log).toHaveLength(10);
});

test('one service’s answers never stand for another’s, even one that arrives late', async ({ loupe, service }) => {
  await loupe.ask(ip('203.0.113.44'));
  const { until, open } = gate();
  service.script({ until });
  const late = loupe.ask(ip('203.0.113.77'));
  await expect.poll(() => service.log.length).toBe(2);
  const other = await startService();
  await loupe.connect(other, KEYS.premium);
  open();
  expect((await late).findings[0].outcome).toMatchObject({ problem: { kind: 'connection-changed' } });
  await expect(await lookUpIn(await loupe.options(), '203.0.113.44')).toContainText(other.host);
  expect(other.calls()).toEqual(['/v2/ip/query 203.0.113.44']);
  other.close();
});

test('today’s calls are counted per endpoint, and start again the next day', async ({ loupe }) => {
  for (const value of ['203.0.113.44:8443', '198.51.100.9', 'sync.example.net', 'sync.example.net'])
    await lookUpIn(await loupe.options(), value);
  expect((await loupe.ask({ type: 'status' })).usage.calls).toEqual({ ip: 2, compromise: 1, domain: 1 });
  await expect((await loupe.options()).getByText('Calls today').locator('..')).toContainText('IP intelligence 2');
  await loupe.skipHours(24);
  expect((await loupe.ask({ type: 'status' })).usage.calls).toEqual({});
});
