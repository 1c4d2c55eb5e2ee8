import { expect } from 'vitest';
import { KEYS } from '../../stand-in/service.js';
import { test } from './harness.js';

test('two tabs that each add to the list they saw keep both entries', async ({ worker }) => {
  const add = (domain) =>
    worker.ask({ type: 'change-settings', changes: { ownDomains: [domain] }, seen: { ownDomains: [] } });
  await Promise.all([add('example.com'), add('example.org')]);
  expect((await worker.ask({ type: 'status' })).settings.ownDomains.toSorted()).toEqual(['example.com', 'example.org']);
});

test('a domain that the user enters while a policy also names it stays when the policy goes', async ({
  worker,
  service,
}) => {
  await worker.setPolicy({ internalDomains: ['example.com', 'example.org'] });
  await worker.change({ ownDomains: ['example.com'] });
  await worker.setPolicy({});
  for (const host of ['a.example.com.mcas.ms', 'a.example.org']) await worker.lookUp(host);
  expect(service.calls()).toEqual(['/v2/domain/query a.example.org']);
});

test('the connection test has every row, and sends no example value that is the user’s own', async ({
  worker,
  service,
}) => {
  await worker.change({ ownDomains: ['example.com'], ownNetworks: ['192.0.2.0/24'] });
  const { results } = await worker.ask({ type: 'test-connection' });
  expect(results).toEqual(Array.from({ length: 6 }, () => ({ name: expect.any(String) })));
  expect(service.calls().join()).not.toMatch(/example\.com|192\.0\.2\./);

  await worker.change({ ownNetworks: ['0.0.0.0/0'] });
  expect((await worker.ask({ type: 'test-connection' })).results).toEqual(
    results.with(0, { name: 'IP intelligence', isWithheld: true }),
  );
  expect(await worker.ask({ type: 'check-key' })).toEqual({ name: 'File reports' });
});

test('storing a key sends nothing, and checking it costs one free lookup', async ({ worker, service }) => {
  await worker.connect(service, 'mistyped');
  expect(service.log).toEqual([]);
  expect((await worker.ask({ type: 'check-key' })).problem).toEqual({ kind: 'key-wrong' });
  await worker.connect(service, KEYS.free);
  expect(await worker.ask({ type: 'check-key' })).toEqual({ name: 'Community IP reports' });
  expect(service.calls()).toEqual(Array(2).fill('/v1/community/ip 192.0.2.1'));
});
