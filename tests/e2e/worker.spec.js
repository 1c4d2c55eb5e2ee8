import { FILES } from '../stand-in/stories.js';
import { cardIn, hover, press } from './support/cards.js';
import { expect, lookUpIn, test } from './support/fixtures.js';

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
});

test('a card that waits for an analysis learns that it failed', async ({ loupe, service }) => {
  service.script({ status: 202, msg: ' In Progress' }, { status: 429, msg: 'Beyond daily quotas limitation' });
  await expect(await lookUpIn(await loupe.options(), FILES.loader.md5)).toContainText('daily quota is spent');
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
  await options.getByRole('heading', { name: 'Advanced' }).click();
  await options.getByLabel('Malicious', { exact: true }).fill('2.5');
  await options.keyboard.press('Tab');
  await expect.poll(async () => (await loupe.ask({ type: 'status' })).settings.cacheHours.malicious).toBe(2.5);
  service.script({ status: 500, msg: 'System error' });
  await expect(await lookUpIn(await loupe.options(), '203.0.113.44')).toContainText(
    /Malicious\s*last known.*an internal error/s,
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

test('today’s calls are counted per endpoint, and start again the next day', async ({ loupe }) => {
  for (const value of ['203.0.113.44:8443', '198.51.100.9', 'sync.example.net', 'sync.example.net'])
    await lookUpIn(await loupe.options(), value);
  for (const count of ['IP intelligence 2', 'Domain intelligence 1', 'Compromise detection 1'])
    await expect((await loupe.options()).getByText('Calls today').locator('..')).toContainText(count);
  await loupe.skipHours(24);
  expect((await loupe.ask({ type: 'status' })).usage.calls).toEqual([]);
});
