import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineOf } from '@/components/card/line';
import { costOf, questionsOf } from '@/lib/features/lists/cost';
import { rowStatusOf } from '@/lib/features/lists/row-status';
import { readIndicators } from '@/lib/finder';
import { planFor } from '@/lib/sources/threatbook/plan';
import { readSettings } from '@/lib/platform/settings/schema';

const address = 'https://api.example.com';
const FULL = { mode: 'lookup', scans: false };

function standing(value, { verdict, hoursAgo = 0, service = address, hits, lacks = [] } = {}) {
  const [indicator] = readIndicators(value);
  const assessment = { verdict, labels: [], evidence: [], facts: {}, checkedAt: Date.now() - hoursAgo * 3_600_000 };
  const findings = verdict && [{ ...planFor(indicator).main, service, outcome: { state: 'assessed', assessment } }];
  return rowStatusOf(
    { indicator, count: 1, sources: [], findings, hits },
    { settings: readSettings(), address, lacks },
  );
}

const hit = (relation, more) => ({
  feed: 'ioc',
  subject: { type: 'domain', value: 'example.com' },
  relation,
  verdict: 'malicious',
  labels: [],
  ...more,
});

test.each([
  ['a fresh answer', { verdict: 'benign' }, 'cached', 'benign'],
  ['an old answer', { verdict: 'benign', hoursAgo: 25 }, 'calls', 'unknown'],
  ['another service’s answer', { verdict: 'benign', service: 'https://other.example.com' }, 'calls', undefined],
  ['a plan with only the older report', { lacks: ['domain'] }, 'calls', undefined],
  ['a plan with neither report', { lacks: ['domain', 'domain-v1'] }, 'unserved', undefined],
  ['a feed’s word on it', { hits: [hit('exact')] }, 'listed', 'malicious'],
  ['a feed’s word on its parent', { hits: [hit('parent')] }, 'calls', 'malicious'],
  ['an expired listing', { hits: [hit('exact', { isExpired: true })] }, 'calls', undefined],
  ['a feed that calls it benign', { hits: [hit('exact', { verdict: 'benign' })] }, 'calls', undefined],
])('a domain with %s', (_, known, counted, tone) => {
  const one = standing('a.example.com', known);
  expect(Object.entries(costOf([one], FULL)).filter(([, count]) => count)).toEqual([[counted, 1]]);
  expect(one.headline.tone).toBe(tone);
});

test('a benign host does not make its URL’s line benign', () => {
  const { row, findings } = standing('https://files.example.org/a', { verdict: 'benign' });
  expect(lineOf(row, findings)).toMatchObject({
    verdict: 'Unknown',
    reason: expect.stringContaining('URL not scanned'),
  });
});

test('no choice asks about an internal value, or sends a whole URL unless scans are chosen', () => {
  const host = fc.constantFrom('a.example.com', 'wiki.corp', '10.0.0.1', '203.0.113.5');
  const value = fc
    .tuple(host, fc.constantFrom('%', '%:8443', 'https://%/path'))
    .map(([each, form]) => form.replace('%', each));
  const choice = fc.record({ mode: fc.constantFrom('lookup', 'compromise'), scans: fc.boolean() });
  fc.assert(
    fc.property(fc.array(value), choice, (values, chosen) => {
      const standings = values.map((each) => standing(each));
      const questions = new Set(standings.flatMap((each) => questionsOf(each, chosen)));
      expect(costOf(standings, chosen).calls).toBe(questions.size);
      expect([...questions].join()).not.toMatch(chosen.scans ? /corp|10\.0/ : /corp|10\.0|path/);
    }),
    { seed: 7, numRuns: 100 },
  );
});
