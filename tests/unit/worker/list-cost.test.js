import { describe, expect } from 'vitest';
import { costOf, questionsOf } from '@/lib/features/lists/cost';
import { headline } from '@/lib/intel/headline';
import { stixIndicator } from '../../stand-in/packages.js';
import { KEYS } from '../../stand-in/service.js';
import { HOUR, test } from './harness.js';
import { listInFeed } from './support/feeds.js';
import { LOOKUP, saveList } from './support/surfaces.js';

const BENIGN = 'files.example.org';

const checked = (then) => async (context) => {
  await context.list.check();
  await then?.(context);
};
const withKey =
  (key) =>
  async ({ worker, service }) => {
    await worker.connect(service, key);
    await worker.lookUp('other.example.org');
  };
const listing =
  (value, more) =>
  ({ worker, service }) =>
    listInFeed(worker, service, [stixIndicator(value, more)]);

test.for([
  ['a fresh answer', checked(), 'cached', 'benign'],
  ['an old answer', checked(({ worker }) => worker.advance(25 * HOUR)), 'calls', 'unknown'],
  [
    'another service’s answer',
    checked(({ worker }) => worker.connect({ address: 'https://other.example.com' }, 'key')),
    'calls',
    undefined,
  ],
  ['a plan with only the older report', withKey(KEYS.older), 'calls', undefined],
  ['a plan with neither report', withKey(KEYS.free), 'unserved', undefined],
  ['a feed’s word on it', listing(BENIGN), 'listed', 'malicious'],
  ['a feed’s word on its parent', listing('example.org'), 'calls', 'malicious'],
  ['an expired listing', listing(BENIGN, { valid_until: '2027-01-01T00:00:00Z' }), 'calls', undefined],
  [
    'a feed that calls it benign',
    listing(BENIGN, { verdict: 'benign', indicator_types: ['benign'] }),
    'calls',
    undefined,
  ],
])('a domain with %s', async ([, setUp, counted, tone], { worker, service }) => {
  const list = await saveList(worker, [BENIGN]);
  await setUp({ worker, service, list });
  const rows = await list.rows();
  expect(Object.entries(costOf(rows, LOOKUP)).filter(([, count]) => count)).toEqual([[counted, 1]]);
  expect(headline(rows[0].findings, Date.now()).tone).toBe(tone);
});

test('a benign host does not make its URL’s line benign', async ({ worker }) => {
  const list = await saveList(worker, [`https://${BENIGN}/a`]);
  await list.check();
  expect(await list.lines()).toMatchObject([
    { verdict: 'Unknown', reason: expect.stringContaining('URL not scanned') },
  ]);
});

describe.each(['lookup', 'compromise'])('in the mode %s', (mode) => {
  const hosts = ['a.example.com', 'wiki.corp', '10.0.0.1', '203.0.113.5'];
  const values = hosts.flatMap((host) => [host, `${host}:8443`, `https://${host}/path`]);

  test.for([false, true])(
    'with scans %s, a run costs what was said and sends nothing internal',
    async (scans, { worker, service }) => {
      const [list, choice] = [await saveList(worker, values), { mode, scans }];
      const rows = await list.rows();
      await list.check(choice);
      expect(service.log).toHaveLength(costOf(rows, choice).calls);
      expect(service.log).toHaveLength(new Set(rows.flatMap((each) => questionsOf(each, choice))).size);
      expect(service.calls().join()).not.toMatch(/corp|10\.0/);
      expect(service.calls().join().includes('path')).toBe(scans);
    },
  );
});
