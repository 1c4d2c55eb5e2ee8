import { expect, test } from './support/fixtures.js';
import { toneOf } from './support/marks.js';

test.use({ usesOptions: false });

test('automatic checks go on by themselves after a 429, once its Retry-After is over', async ({
  loupe,
  service,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'console');
  await loupe.change({ autoCheck: true });
  service.script({ status: 429, msg: 'Too many requests', headers: { 'Retry-After': '4' } });
  const page = await loupe.list('203.0.113.44', 'sync.example.net');
  await expect.poll(() => service.log.length, { intervals: [20] }).toBe(1);
  const refusedAt = Date.now();
  await expect.poll(() => service.log.length, { intervals: [20], timeout: 15_000 }).toBeGreaterThan(1);
  expect(Date.now() - refusedAt).toBeGreaterThan(3500);
  await expect.poll(() => toneOf(page, '203.0.113.44')).toBe('malicious');
  await expect.poll(() => toneOf(page, 'sync.example.net')).toBe('suspicious');
  expect(service.log).toHaveLength(3);
});
