import { expect } from 'vitest';
import { KEYS } from '../../stand-in/service.js';
import { indicatorOf, SECOND, test } from './harness.js';

const SITE = 'https://news.example.test';

/** A frame that shows one value, and has greeted the worker. */
async function frameWith(worker, frameId, value) {
  const answer = ({ type }) =>
    type === 'list-finds' ? { entries: [{ indicator: indicatorOf(value), count: 1, isLinkOnly: false }] } : false;
  const frame = worker.frame(`${SITE}/`, { frameId, answer });
  await frame.ask({ type: 'greet' });
  await worker.settle();
  return frame;
}

async function replaceAdverts(worker, from, to) {
  for (let frameId = from; frameId < to; frameId++) (await frameWith(worker, frameId, 'advert.example.com')).remove();
}

const pageFinds = (worker) => worker.ask({ type: 'page-finds', tabId: 1, most: 200 });

test('frames that have gone never push out a live one, and do not pile up', async ({ worker }) => {
  await frameWith(worker, 0, '192.0.2.1');
  await frameWith(worker, 1, '192.0.2.2');
  await replaceAdverts(worker, 2, 250);
  worker.stop();
  await replaceAdverts(worker, 250, 500);
  expect((await pageFinds(worker)).rows.map(({ indicator }) => indicator.value)).toEqual(['192.0.2.1', '192.0.2.2']);
  expect(JSON.stringify(await worker.browser.storage.session.get('frames')).split('frameId').length).toBeLessThan(200);
});

test('a page with hundreds of live frames keeps them all, and each is seldom asked', async ({ worker }) => {
  const first = await frameWith(worker, 0, 'host-0.example.com');
  for (let frameId = 1; frameId < 300; frameId++) await frameWith(worker, frameId, `host-${frameId}.example.com`);
  expect(first.told.filter(({ type }) => type === 'has-focus').length).toBeLessThan(5);
  expect((await pageFinds(worker)).total).toBe(300);
});

test('a Retry-After holds for the automatic checks of every tab, but not for a click or a new key', async ({
  worker,
  service,
}) => {
  await worker.setLevel(SITE, 'console');
  await worker.change({ autoCheck: true });
  const [first, second] = [1, 2].map((tabId) => worker.frame(`${SITE}/`, { tabId }));
  const outcomeIn = async (frame, value, action = 'auto') => (await frame.lookUp(value, action)).findings[0].outcome;
  const refusal = { status: 429, msg: 'Too many requests', headers: { 'Retry-After': '20' } };
  service.script(refusal);
  await outcomeIn(first, '192.0.2.1');
  await worker.advance(5 * SECOND);
  worker.stop();
  expect((await outcomeIn(second, '192.0.2.2')).problem).toEqual({ kind: 'rate-limit', retryAfterSeconds: 15 });
  expect(service.log).toHaveLength(1);
  expect((await outcomeIn(second, '203.0.113.44', 'click')).state).toBe('assessed');
  await worker.advance(15 * SECOND);
  expect((await outcomeIn(second, '203.0.113.77')).state).toBe('assessed');

  service.script(refusal);
  await outcomeIn(first, '192.0.2.1');
  await worker.connect(service, KEYS.older);
  expect((await outcomeIn(first, '192.0.2.53')).state).toBe('assessed');
});
