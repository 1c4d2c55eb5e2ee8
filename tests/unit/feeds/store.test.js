import 'fake-indexeddb/auto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { match } from '@/lib/sources/feeds/matching';
import { listingLine } from '@/lib/sources/feeds/store/records';
import { withIndexes } from '@/lib/sources/feeds/store/search';
import { countValues, merge, writeSegment } from '@/lib/sources/feeds/store/segments';
import { headline } from '@/lib/intel/headline';

const domain = (value) => ({ type: 'domain', value });
const line = (value, more = {}, keptFrom = 5000) =>
  listingLine({ indicator: domain(value), id: value, verdict: 'malicious', labels: [], ...more }, keptFrom);

async function listedIn(segments, values, { cutoff = 0, inFull = true } = {}) {
  const searched = (await withIndexes(segments, [])).map((segment) => ({
    ...segment,
    feed: 'ioc',
    origin: () => 'IOC feed',
    cutoff,
  }));
  const { answers } = await match(searched, values.map(domain), inFull);
  return answers.map((each) => each.filter(({ assessment }) => !assessment.hasNoReport));
}

const findingOf = ({ assessment, currentUntil, ...question }) => ({
  ...question,
  topic: 'reputation',
  outcome: { state: 'assessed', assessment, currentUntil },
});

const segmentsOf = async (...packages) => (await Promise.all(packages.map(writeSegment))).flat();

test.each([
  ['its own revocation', [{ date: 1 }, { date: 2, isRevoked: true }], false],
  ['a revocation with the same date', [{ date: 1 }, { date: 1, isRevoked: true }], false],
  ['a revocation under an id that was never seen', [{ date: 1 }, { id: 'other', date: 2, isRevoked: true }], false],
  [
    'the revocation of another object that lists it too',
    [{ date: 1 }, { id: 'other', date: 1 }, { id: 'other', date: 2, isRevoked: true }],
    true,
  ],
  [
    'a revocation that is older than a new listing',
    [
      { date: 2, isRevoked: true },
      { id: 'new', date: 3 },
    ],
    true,
  ],
])('a value after %s, in either order and after a merge', async (_, versions, isListed) => {
  for (const order of [versions, versions.toReversed()]) {
    const segments = await segmentsOf(...order.map((more) => [line('a.example.com', more)]));
    for (const each of [segments, await merge(segments, 0)]) {
      expect((await listedIn(each, ['a.example.com']))[0]).toHaveLength(Number(isListed));
      expect(await countValues(each, 0)).toBe(Number(isListed));
    }
  }
});

test('a merge of many blocks loses no value, and drops those that have aged out', async () => {
  const values = Array.from({ length: 6000 }, (_, at) => `h${at}.example.com`);
  const lines = values.map((value, at) => line(value, {}, at % 3 ? 9000 : 1000));
  const merged = await merge(await segmentsOf(lines.slice(0, 40), lines.slice(30, 5000), lines.slice(5000)), 2000);
  expect(await countValues(merged, 0)).toBe(4000);
  expect((await listedIn(merged, values, { inFull: false })).map(({ length }) => length)).toEqual(
    values.map((_, at) => Number(at % 3 > 0)),
  );
});

test('the index alone gives the headline that the entries give, before and after a merge', async () => {
  const verdict = fc.constantFrom('malicious', 'suspicious', 'unknown', 'benign');
  const version = fc.record({
    value: fc.constantFrom('example.com', 'a.example.com', 'b.example.com'),
    keptFrom: fc.constantFrom(1000, 9000, 9000),
    more: fc.record(
      { id: fc.constantFrom('x', 'y'), verdict, inbound: verdict, isRevoked: fc.boolean(), validUntil: fc.constant(1) },
      { requiredKeys: ['id', 'verdict'] },
    ),
  });
  const values = ['example.com', 'a.example.com', 'c.example.com'];
  await fc.assert(
    fc.asyncProperty(fc.array(version, { maxLength: 6 }), async (versions) => {
      const segments = await segmentsOf(
        ...versions.map(({ value, more, keptFrom }, date) => [line(value, { ...more, date }, keptFrom)]),
      );
      const headlines = async (each, inFull) =>
        (await listedIn(each, values, { cutoff: 2000, inFull })).map((answers) => headline(answers.map(findingOf), 5));
      const truth = await headlines(segments, true);
      expect(await headlines(segments, false)).toEqual(truth);
      expect(await headlines(await merge(segments, 2000), false)).toEqual(truth);
      expect(truth.map(({ tone }) => tone)).not.toContain('benign');
    }),
    { seed: 8, numRuns: 150 },
  );
});
