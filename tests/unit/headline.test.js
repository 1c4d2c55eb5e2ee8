import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { headline } from '@/lib/intel/headline';

const NOW = 1000;
const assessment = (verdict, more) => ({
  verdict,
  labels: [],
  reasons: [],
  allowListed: false,
  facts: {},
  checkedAt: 1,
  ...more,
});
const assessed = (verdict, more) => ({
  state: 'assessed',
  assessment: assessment(verdict, more),
  currentUntil: NOW + 1,
});
const expired = (verdict) => ({ ...assessed(verdict), currentUntil: NOW });
const failed = (lastKnown) => ({ state: 'failed', problem: { kind: 'offline' }, lastKnown });
const listed = (verdict) => assessed(verdict, { facts: { listing: { origin: 'IOC feed' } } });
const finding = (outcome, more) => ({
  source: 'one',
  topic: 'reputation',
  relation: 'exact',
  canSayBenign: true,
  outcome,
  ...more,
});
const ofHost = { relation: 'host' };

const RED = { state: 'malicious', tone: 'malicious' };
const GREEN = { state: 'benign', tone: 'benign' };
const UNKNOWN = { state: 'unknown', tone: 'unknown' };
const doubted = (qualifier) => ({ state: 'benign', tone: 'unknown', qualifier });

test.each([
  ['the worst source leads', [finding(assessed('benign')), finding(assessed('malicious'))], RED],
  ['a benign host does not make a URL benign', [finding(assessed('benign'), ofHost)], UNKNOWN],
  [
    'a clean scan does not hide a bad host',
    [finding(assessed('benign')), finding(assessed('suspicious'), ofHost)],
    { state: 'suspicious', tone: 'suspicious', ofHost: true },
  ],
  [
    'an inbound verdict says so',
    [finding(assessed('malicious', { direction: { inbound: 'malicious', outbound: 'unknown' } }))],
    { ...RED, qualifier: 'inbound-only' },
  ],
  ['an old threat stays a threat', [finding(failed(assessment('malicious')))], { ...RED, qualifier: 'last-known' }],
  ['an old Benign is not green', [finding(failed(assessment('benign')))], doubted('last-known')],
  ['a Benign is not green from the moment that it expires', [finding(expired('benign'))], doubted('last-known')],
  [
    'Benign beside a failed check is not green',
    [finding(assessed('benign')), finding(failed())],
    doubted('partly-checked'),
  ],
  [
    'another source’s failure does not cast doubt',
    [finding(assessed('benign')), finding(failed(), { source: 'two' })],
    GREEN,
  ],
  ['a source that cannot say Benign gives Unknown', [finding(assessed('benign'), { canSayBenign: false })], UNKNOWN],
  ['open ports never count', [finding(assessed('benign')), finding(assessed('malicious'), { topic: 'ports' })], GREEN],
  [
    'a clean run makes nothing green',
    [finding(assessed('unknown')), finding(assessed('benign'), { topic: 'sandbox-run' })],
    UNKNOWN,
  ],
  ['a bad run counts', [finding(assessed('benign')), finding(assessed('malicious'), { topic: 'sandbox-run' })], RED],
  [
    'a listed threat says so',
    [finding(assessed('benign')), finding(listed('malicious'))],
    { ...RED, qualifier: 'listed' },
  ],
  ['no report is Unknown', [finding(assessed('unknown', { hasNoReport: true }))], UNKNOWN],
  ['a failure is not Unknown', [finding(failed())], { state: 'not-checked' }],
])('%s', (_, findings, expected) => expect(headline(findings, NOW)).toEqual(expected));

const verdict = fc.constantFrom('malicious', 'suspicious', 'unknown', 'benign', 'benign');
const anyFindings = fc.array(
  fc.record({
    source: fc.constantFrom('one', 'two'),
    topic: fc.constantFrom('reputation', 'reputation', 'compromise', 'url-scan', 'sandbox-run'),
    relation: fc.constantFrom('exact', 'exact', 'host', 'parent'),
    canSayBenign: fc.boolean(),
    outcome: fc.oneof(
      ...[assessed, assessed, expired, listed, (each) => failed(assessment(each))].map((make) => verdict.map(make)),
      verdict.map((inbound) => assessed(inbound, { direction: { inbound } })),
      fc
        .constantFrom('low', 'high', 'odd')
        .map((grade) => assessed('unknown', { facts: { vulnerability: { grade } } })),
      fc.constantFrom({ state: 'analysing' }, { state: 'withheld' }, { state: 'held' }, failed()),
    ),
  }),
  { maxLength: 4 },
);

test('the order of the findings does not matter', () => {
  const withShuffled = anyFindings.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
  );
  const property = fc.property(
    withShuffled,
    ([all, shuffled]) => void expect(headline(shuffled, NOW)).toEqual(headline(all, NOW)),
  );
  fc.assert(property, { seed: 2, numRuns: 3000 });
});

test('green needs a current, exact Benign from a source that can say so, and no threat from any source', () => {
  let greens = 0;
  const property = fc.property(anyFindings, (all) => {
    if (headline(all, NOW).tone !== 'benign') return;
    greens++;
    const isCurrentBenign = ({ outcome }) => outcome.assessment?.verdict === 'benign' && outcome.currentUntil > NOW;
    expect(all.filter(isCurrentBenign)).toContainEqual(
      expect.objectContaining({ relation: 'exact', canSayBenign: true }),
    );
    expect(JSON.stringify(all)).not.toMatch(/malicious|suspicious/);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
  expect(greens).toBeGreaterThan(10);
});
