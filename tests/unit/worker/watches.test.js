import { expect } from 'vitest';
import { DAY, HOUR, indicatorOf, MINUTE } from './harness.js';
import { subscribe, sync, test } from './support/lists.js';
import { inHistory } from './support/surfaces.js';

const HOST = 'app.example.com';
const watch = (worker, ...values) => worker.ask({ type: 'watch-rows', indicators: values.map(indicatorOf) });

function takeNotifications({ browser: { notifications } }) {
  const told = [...notifications.values()];
  notifications.clear();
  return told;
}

test('a value is rechecked daily for 14 days, and a worse verdict is told once', async ({ worker, service }) => {
  await worker.lookUp(HOST);
  await watch(worker, HOST);
  await worker.advance(2 * DAY + MINUTE);
  expect([service.log.length, takeNotifications(worker)]).toEqual([3, []]);

  service.setVerdict(HOST, 'malicious');
  await worker.restartBrowser();
  await worker.advance(DAY);
  expect(takeNotifications(worker)).toMatchObject([
    { title: 'A watched value is now malicious', message: expect.stringContaining('[.]') },
  ]);
  expect(await inHistory(worker, HOST)).toMatchObject({
    headline: { state: 'malicious' },
    was: { headline: { state: 'unknown' } },
  });
  await worker.advance(20 * DAY);
  expect([service.log.length, takeNotifications(worker)]).toEqual([15, []]);
  expect((await worker.ask({ type: 'watches' })).rows).toEqual([]);
});

test('watches keep to the budget and take turns, and send nothing that is withheld', async ({ worker, service }) => {
  await worker.change({ watchBudget: 2, ownDomains: ['corp.example.org'] });
  const hosts = ['a', 'b', 'c', 'd'].map((name) => `${name}.example.com`);
  await watch(worker, ...hosts, 'wiki.corp.example.org', '10.0.0.1');
  await worker.advance(DAY + 2 * HOUR);
  expect(service.log).toHaveLength(2);
  await worker.advance(DAY);
  expect(service.log.map(({ subject }) => subject).toSorted()).toEqual(hosts);
});

test('a watched URL is never scanned or sent whole', async ({ worker, service }) => {
  await watch(worker, `https://${HOST}/reset?victim=ann`);
  await worker.advance(DAY + HOUR);
  expect(service.log.map(({ subject }) => subject)).toEqual([HOST]);
});

test('a changed list is checked for free, and many values share one notification', async ({
  worker,
  service,
  lists,
}) => {
  const list = await subscribe(worker, lists.put('/list.txt', 'other.example.org\n'));
  await watch(worker, HOST, '198.51.100.7', '192.0.2.1');
  await worker.ask({ type: 'stop-watching', indicator: indicatorOf('192.0.2.1') });
  lists.put('/list.txt', `${HOST}\n198.51.100.0/24\n192.0.2.1\n`);
  await sync(worker, list);
  await worker.advance(MINUTE);
  expect(takeNotifications(worker)).toMatchObject([{ title: '2 watched values are worse' }]);
  expect(await inHistory(worker, HOST)).toMatchObject({ headline: { state: 'suspicious' }, was: expect.anything() });
  expect(service.log).toEqual([]);
});
