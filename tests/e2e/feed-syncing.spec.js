import { FEED_STORIES, packageOf, timeOf } from '../stand-in/feeds.js';
import { stixIndicator } from '../stand-in/packages.js';
import { KEYS } from '../stand-in/service.js';
import { listingsOf, packagesAsked, segmentsOnDisk, setFeed, settlesAt, statusOf, syncNow } from './support/feeds.js';
import { expect, longEnough, lookUpIn, test } from './support/fixtures.js';
import { hosts } from './support/lists.js';

test.use({ usesOptions: false });

const HOUR_MS = 3_600_000;

// The packages that are due change on the hour, so no test may run across it.
test.beforeEach(async () => {
  const left = HOUR_MS - (Date.now() % HOUR_MS);
  if (left > test.info().timeout) return;
  test.slow();
  await longEnough(left + 500);
});

const panel = (page, name) => page.getByRole('region', { name });

test('each feed is off until turned on, follows its own schedule, catches up, and fetches nothing twice', async ({
  loupe,
  service,
}) => {
  for (const [feed, objects] of Object.entries(FEED_STORIES)) service.publish(feed, 'any', objects);
  service.publish('ip-reputation', 'any', []);
  service.publish('ip-reputation', timeOf('ip-reputation', 3), FEED_STORIES['ip-reputation']);
  const page = await loupe.open('/workbench.html#/feeds');
  expect((await panel(page, 'Hash feed').boundingBox()).height).toBeLessThan(50);
  await panel(page, 'Hash feed').getByRole('button', { name: 'Starts with 7 downloads' }).click();
  await panel(page, 'Hash feed').getByLabel('Past days').fill('30');
  await page.keyboard.press('Tab');
  await expect(panel(page, 'Hash feed')).toContainText('Starts with 30 downloads');
  expect(service.log).toEqual([]);

  for (const box of await page.getByLabel('Keep in sync').all()) await box.check();
  const backwards = (feed, count) => Array.from({ length: count }, (_, at) => timeOf(feed, count - 1 - at));
  const wanted = {
    ioc: ['full'],
    'ip-reputation': backwards('ip-reputation', 24),
    hash: backwards('hash', 30),
    url: backwards('url', 7),
    actor: [timeOf('actor')],
    reports: backwards('reports', 7),
  };
  for (const [feed, times] of Object.entries(wanted)) {
    await settlesAt(loupe, feed, { packagesLeft: 0, syncedAt: expect.any(Number) });
    expect(packagesAsked(service, feed), feed).toEqual(times);
  }
  expect(
    service.log.every(({ key, url, status }) => key === KEYS.premium && !url.includes(key) && status === 200),
  ).toBe(true);
  await expect(panel(page, 'IOC feed')).toContainText(/Entries2Space\d+ bytesLast syncjust nowNext syncIn \d+ min/);
  expect(await listingsOf(loupe, '203.0.113.77')).toEqual(['ip-reputation exact']);
  expect((await statusOf(loupe, 'hash')).entries).toBe(1);
  expect(await segmentsOnDisk(loupe)).toBeLessThan(30);

  const count = service.log.length;
  await panel(page, 'IOC feed').getByRole('button', { name: 'Sync now' }).click();
  await loupe.restart();
  await longEnough();
  expect(service.log).toHaveLength(count);

  await loupe.skipHours(3);
  await loupe.ringAlarm();
  // If the restart cut a step short, the sync starts with another package, so the order is left open.
  await expect
    .poll(() => packagesAsked(service, 'ioc').toSorted())
    .toEqual([...[-1, -2, -3].map((back) => timeOf('ioc', back)), 'full']);

  const again = await loupe.open('/workbench.html#/feeds');
  await panel(again, 'IOC feed').getByRole('button', { name: 'Remove' }).click();
  await panel(again, 'IOC feed').getByRole('button', { name: 'Delete' }).click();
  await expect(panel(again, 'IOC feed')).toContainText('Starts with 1 download');
  expect(await listingsOf(loupe, 'login.example.net')).toEqual([]);

  await panel(again, 'Hash feed').getByRole('button', { name: 'Sync now' }).click();
  await expect(panel(again, 'Hash feed')).toContainText('Up to date.');
  await loupe.ask({ type: 'connect', address: `${service.address}/other`, key: '' });
  await expect(panel(again, 'Hash feed')).toContainText(/Entries1.*Needs a key.*your earlier address/);
  await expect(panel(again, 'Hash feed')).not.toContainText('Up to date.');
  await expect(await lookUpIn(await loupe.options(), '203.0.113.77')).toContainText(`feed from ${service.host}`);
});

test('a late package is asked for again, and a feed that has gone stale says so', async ({ loupe, service }) => {
  service.publish('url', timeOf('url', 1), FEED_STORIES.url);
  await setFeed(loupe, 'url', { isOn: true, pastDays: 2 });
  const page = await loupe.open('/workbench.html#/feeds');
  await expect(panel(page, 'URL feed')).toContainText('not published yet');
  service.publish('url', timeOf('url'), [stixIndicator('https://late.example.com/a')]);
  await loupe.skipHours(0.6);
  await loupe.ringAlarm();
  await settlesAt(loupe, 'url', { entries: 2 });
  expect(packagesAsked(service, 'url').slice(0, 3)).toEqual([timeOf('url', 1), timeOf('url'), timeOf('url')]);

  await loupe.skipHours(5 * 24);
  await page.reload();
  await expect(panel(page, 'URL feed')).toContainText('Stale');
  await expect(await lookUpIn(await loupe.options(), 'https://late.example.com/a')).toContainText('the feed is stale');
});

test.describe(() => {
  test.use({ key: KEYS.older });
  test('no subscription is said plainly, and a token of its own is used and kept like the key', async ({
    loupe,
    service,
  }) => {
    service.publish('ioc', 'full', FEED_STORIES.ioc);
    const page = await loupe.open('/workbench.html#/feeds');
    await panel(page, 'IOC feed').getByLabel('Keep in sync').check();
    await expect(panel(page, 'IOC feed')).toContainText('no subscription');
    await longEnough();
    expect(service.log).toHaveLength(1);

    await page.getByLabel('Feed token').fill(KEYS.feedToken);
    await page.getByRole('button', { name: 'Save' }).click();
    await settlesAt(loupe, 'ioc', { entries: 2 });
    expect(service.log.at(-1).key).toBe(KEYS.feedToken);
    await expect(page.getByLabel('Feed token')).toHaveValue('');
    expect(JSON.stringify([await loupe.ask({ type: 'status' }), await loupe.ask({ type: 'feeds' })])).not.toContain(
      KEYS.feedToken,
    );
    await loupe.ask({ type: 'connect', address: `${service.address}/other`, key: '' });
    expect((await loupe.ask({ type: 'status' })).hasFeedToken).toBe(false);
  });
});

test('a cut download, a bad ZIP, too large a package, a full disk and a stopped worker each leave the last good state', async ({
  loupe,
  service,
}) => {
  service.publish('hash', timeOf('hash'), [stixIndicator('good.example.com')]);
  await setFeed(loupe, 'hash', { isOn: true, pastDays: 1 });
  await settlesAt(loupe, 'hash', { entries: 1 });
  const large = packageOf(hosts(60_000).map((host) => stixIndicator(host)));
  service.publish('hash', timeOf('hash', 1), large);
  async function isAsBefore(failure) {
    await settlesAt(loupe, 'hash', { entries: 1, failure });
    await expect.poll(() => segmentsOnDisk(loupe)).toBe(1);
    expect([await listingsOf(loupe, 'good.example.com'), await listingsOf(loupe, 'host-0.example.com')]).toEqual([
      ['hash exact'],
      [],
    ]);
  }

  service.script({ half: 'cut' });
  await setFeed(loupe, 'hash', { pastDays: 2 });
  await isAsBefore({ kind: 'offline' });

  service.script({ raw: Buffer.from(large).fill(0, large.length - 9000, large.length - 8950) });
  await syncNow(loupe, 'hash');
  await isAsBefore({ kind: 'bad-package' });

  const bomb = packageOf([]);
  bomb.writeUInt32LE(3e9, bomb.indexOf('PK\x01\x02') + 24);
  service.script({ raw: bomb });
  await syncNow(loupe, 'hash');
  await isAsBefore({ kind: 'bad-package', fault: 'too-large' });

  // The first of the package's two segments is written whole; then the disk is full, or the worker hangs.
  const afterFirstSegment = (isFull) =>
    loupe.worker.evaluate((fails) => {
      const put = (globalThis.truePut ??= IDBObjectStore.prototype.put);
      globalThis.hasIndex = false;
      IDBObjectStore.prototype.put = function (value, key) {
        if (key[0] === 'block' && globalThis.hasIndex && fails) throw new DOMException('Full', 'QuotaExceededError');
        globalThis.hasIndex ||= key[0] === 'index';
        return put.call(this, value, key);
      };
      if (!fails) crypto.subtle.digest = () => new Promise(() => (globalThis.hangs = true));
    }, isFull);
  await afterFirstSegment(true);
  await syncNow(loupe, 'hash');
  await isAsBefore({ kind: 'no-room' });

  await afterFirstSegment(false);
  await syncNow(loupe, 'hash');
  await expect.poll(() => loupe.worker.evaluate(() => globalThis.hangs), { timeout: 30_000 }).toBe(true);
  expect(await segmentsOnDisk(loupe)).toBeGreaterThan(2);
  await loupe.stopWorker();
  expect([await listingsOf(loupe, 'good.example.com'), await listingsOf(loupe, 'host-0.example.com')]).toEqual([
    ['hash exact'],
    [],
  ]);

  await syncNow(loupe, 'hash');
  await settlesAt(loupe, 'hash', { entries: 60_001, packagesLeft: 0 });
  expect(await listingsOf(loupe, 'host-59999.example.com')).toEqual(['hash exact']);
});
