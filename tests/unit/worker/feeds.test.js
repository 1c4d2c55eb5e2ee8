import { describe, expect, onTestFinished } from 'vitest';
import { FEED_STORIES } from '../../stand-in/feeds.js';
import { stixIndicator } from '../../stand-in/packages.js';
import { KEYS, startService } from '../../stand-in/service.js';
import { databasesInUse, DAY, HOUR, MINUTE, test } from './harness.js';
import { listInFeed, listingsOf, packagesAsked, setFeed, statusOf } from './support/feeds.js';

const LISTED = 'login.example.net';
const fullPackages = (service) => packagesAsked(service, 'ioc').filter((each) => each === 'full').length;

async function syncIocFeed(worker, service, changes) {
  await listInFeed(worker, service, FEED_STORIES.ioc, changes);
  expect(await listingsOf(worker, LISTED)).toHaveLength(1);
}

describe('after a change of address', () => {
  test.for([
    ['a wrong path and no key', (service) => [{ address: `${service.address}/typo` }, '']],
    ['a wrong path', (service) => [{ address: `${service.address}/typo` }, KEYS.premium]],
  ])('with %s the entries stay, and going back fetches nothing twice', async ([, mistype], { worker, service }) => {
    await syncIocFeed(worker, service);
    await worker.connect(...mistype(service));
    await worker.advance(10 * MINUTE);
    await worker.restartBrowser();
    expect(await listingsOf(worker, LISTED)).toMatchObject([
      { verdict: 'malicious', origin: `IOC feed from ${service.host}` },
    ]);
    expect(await statusOf(worker, 'ioc')).toMatchObject({ entries: 2, failure: expect.anything() });

    const before = service.log.length;
    await worker.connect(service, KEYS.premium);
    await worker.advance(MINUTE);
    expect((await listingsOf(worker, LISTED))[0].origin).toBe('IOC feed');
    expect((await statusOf(worker, 'ioc')).failure).toBeUndefined();
    expect(service.log).toHaveLength(before);
  });

  test('entries and actors go only when the new address delivers some of its own', async ({ worker, service }) => {
    service.publish('reports', 'any', FEED_STORIES.reports);
    await setFeed(worker, 'reports', { isOn: true, pastDays: 1 });
    const other = await startService();
    onTestFinished(other.close);
    other.publish('reports', 'any', []);
    await worker.connect(other, KEYS.premium);
    await worker.advance(MINUTE);
    expect(packagesAsked(other, 'reports')).toHaveLength(1);
    expect(await listingsOf(worker, 'beacon.example.org')).toHaveLength(1);

    other.publish('reports', 'any', [stixIndicator('new.example.com')]);
    await worker.advance(DAY);
    expect(packagesAsked(other, 'reports')).toHaveLength(2);
    expect([await listingsOf(worker, 'beacon.example.org'), await listingsOf(worker, 'new.example.com')]).toMatchObject(
      [[], [{}]],
    );
    expect((await worker.ask({ type: 'actors', text: '' })).total).toBe(0);
  });
});

describe('the IOC feed’s full package', () => {
  test('is renewed before it ages out, and what it no longer lists then goes', async ({ worker, service }) => {
    await syncIocFeed(worker, service);
    service.publish('ioc', 'full', [FEED_STORIES.ioc[1]]);
    await worker.jump(84 * DAY);
    expect(packagesAsked(service, 'ioc')).toEqual(['full', 'full']);
    await setFeed(worker, 'ioc', { isOn: false });
    await worker.jump(8 * DAY);
    expect([await listingsOf(worker, LISTED), await listingsOf(worker, '203.0.113.44')]).toMatchObject([[{}], []]);
  });

  test('is renewed in time under a short retention too, and no more often than needed', async ({ worker, service }) => {
    await syncIocFeed(worker, service, { keepDays: 1 });
    for (let hours = 0; hours < 40; hours += 4) {
      await worker.advance(4 * HOUR);
      expect(await listingsOf(worker, LISTED)).toHaveLength(1);
    }
    expect(fullPackages(service)).toBe(3);
  });

  test('stays while its renewal fails, and the hourly packages go on', async ({ worker, service }) => {
    await syncIocFeed(worker, service, { keepDays: 1 });
    service.publish('ioc', 'full', Buffer.from('PK damaged'));
    await worker.advance(30 * HOUR);
    expect(await listingsOf(worker, LISTED)).toHaveLength(1);
    expect(fullPackages(service)).toBe(1 + 3);
    expect(packagesAsked(service, 'ioc')).toHaveLength(4 + 30);
  });
});

describe('with no key', () => {
  test.override({ key: null });

  test('a feed that is on rests and says why, also after a restart, until a key comes', async ({ worker, service }) => {
    await setFeed(worker, 'ioc', { isOn: true });
    await worker.restartBrowser();
    let transactions = 0;
    worker.onTransaction = () => transactions++;
    await worker.advance(DAY);
    expect(transactions).toBe(0);
    expect((await statusOf(worker, 'ioc')).failure).toEqual({ kind: 'no-key' });

    service.publish('ioc', 'full', FEED_STORIES.ioc);
    await worker.connect(service, KEYS.premium);
    await worker.settle();
    expect(await listingsOf(worker, LISTED)).toHaveLength(1);
  });
});

test.for([0, 1, 2, 4, 6, 8, 10, 12, 16])(
  '“Sync now”, %i transactions into erasing, stores nothing again',
  async (transactions, { worker, service }) => {
    await syncIocFeed(worker, service);
    worker.onTransaction = () =>
      transactions-- === 0 && void worker.ask({ type: 'command-feed', feed: 'ioc', command: 'sync' });
    await worker.ask({ type: 'erase' });
    await worker.advance(MINUTE);
    expect(transactions).toBeLessThan(0);
    expect([await databasesInUse(), worker.browser.alarms.names()]).toEqual([[], []]);
  },
);
