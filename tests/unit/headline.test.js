import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { headline } from '@/lib/intel/headline';
import { mergeLabels, verdictFromLabels } from '@/lib/sources/threatbook/labels';

const assessment = (verdict, more) => ({
  verdict,
  labels: [],
  evidence: [],
  allowListed: false,
  facts: {},
  checkedAt: 1,
  ...more,
});
const assessed = (verdict, more) => ({ state: 'assessed', assessment: assessment(verdict, more) });
const failed = (lastKnown) => ({ state: 'not-checked', problem: { kind: 'offline' }, lastKnown });
const finding = (outcome, relation = 'exact') => ({ source: 'ip', relation, outcome });

test.each([
  [
    'the worst source leads',
    [finding(assessed('benign')), finding(assessed('malicious'))],
    { state: 'malicious', tone: 'malicious' },
  ],
  [
    'a benign host does not make a URL benign',
    [finding(assessed('benign'), 'host')],
    { state: 'unknown', tone: 'unknown' },
  ],
  [
    'a clean scan does not hide a bad host',
    [finding(assessed('benign')), finding(assessed('suspicious'), 'host')],
    { state: 'suspicious', tone: 'suspicious', ofHost: true },
  ],
  [
    'an inbound verdict says so',
    [finding(assessed('malicious', { direction: { inbound: 'malicious', outbound: 'unknown' } }))],
    { state: 'malicious', tone: 'malicious', qualifier: 'inbound only' },
  ],
  [
    'an old threat stays a threat',
    [finding(failed(assessment('malicious')))],
    { state: 'malicious', tone: 'malicious', qualifier: 'last known' },
  ],
  [
    'an old Benign is not green',
    [finding(failed(assessment('benign')))],
    { state: 'benign', tone: 'unknown', qualifier: 'last known' },
  ],
  [
    'Benign beside a failed check is not green',
    [finding(assessed('benign')), finding(failed())],
    { state: 'benign', tone: 'unknown', qualifier: 'partly checked' },
  ],
  ['no report is Unknown', [finding({ state: 'no-report' })], { state: 'unknown', tone: 'unknown' }],
  ['a failure is not Unknown', [finding(failed())], { state: 'not-checked' }],
])('%s', (_, findings, expected) => expect(headline(findings)).toEqual(expected));

test('green needs a current, exact Benign and no threat from any source', () => {
  const verdict = fc.constantFrom('malicious', 'suspicious', 'unknown', 'benign');
  const outcome = fc.oneof(
    verdict.map(assessed),
    verdict.map(assessment).map(failed),
    fc.constantFrom({ state: 'no-report' }, { state: 'analysing' }, failed()),
  );
  const findings = fc.array(fc.record({ outcome, relation: fc.constantFrom('exact', 'host') }), { maxLength: 3 });
  let greens = 0;
  const property = fc.property(findings, (all) => {
    if (headline(all).tone !== 'benign') return;
    greens++;
    expect(all[0]).toMatchObject({ relation: 'exact', outcome: { assessment: { verdict: 'benign' } } });
    expect(JSON.stringify(all)).not.toMatch(/malicious|suspicious/);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(greens).toBeGreaterThan(10);
});

test.each([
  [['C2'], true, 'benign'],
  [['IDC', 'ssh brute force'], false, 'malicious'],
  [['C2 Panel'], false, 'suspicious'],
  [['Compromised Host', 'Trusted'], false, 'suspicious'],
  [['Trusted', 'CDN'], false, 'benign'],
  [['Censys', 'Tor'], false, 'unknown'],
])('the labels %j, allow-listed %s, give %s', (labels, allowListed, verdict) => {
  expect(verdictFromLabels(labels, allowListed)).toBe(verdict);
});

test('a label is expired only if nothing current states it', () => {
  const labels = mergeLabels([{ types: ['Scanner', 'Spam'], expired: true }, { types: ['scanner'] }]);
  expect(labels.map(({ text, expired }) => [text, expired])).toEqual([
    ['scanner', false],
    ['Spam', true],
  ]);
});
