import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { problemOf } from '@/lib/sources/threatbook/refusals';
import { parseReply } from '@/lib/sources/threatbook/replies';
import * as records from '../stand-in/records.js';
import { SAMPLES, URLS } from '../stand-in/stories.js';
import { ODD_VALUES, pathsIn, withValue } from './damage.js';

const ADDRESS = { type: 'ipv4', value: '203.0.113.44' };
const read = (endpoint, body, subject = ADDRESS) => parseReply(endpoint, body, subject).reading;

/** A malicious reply of each endpoint, and the path of the field that holds its verdict. */
const REPLIES = {
  ip: [records.ipRecord(ADDRESS.value), 'data/verdict'],
  'community-ip': [records.communityRecord(ADDRESS.value), 'data/summary/judgments/0'],
  'ip-v1': [records.olderIpRecord(ADDRESS.value), 'data/summary/judgments/0'],
  'domain-v1': [records.olderDomainRecord('login.example.net'), 'data/summary/judgments/0'],
  domain: [records.domainRecord('login.example.net'), 'data/verdict'],
  url: [records.urlRecord('https://example.net/', URLS['https://login.example.net/verify']), 'data/threat_level'],
  file: [records.fileRecord(SAMPLES[0]), 'summary/threat_level'],
  compromise: [records.compromiseRecord(ADDRESS.value, ADDRESS.value), `data/ips/${ADDRESS.value}/threat_level`],
};

describe.each(Object.entries(REPLIES))('a %s reply', (endpoint, [body, verdictPath]) => {
  const holdsVerdict = (path) => `${verdictPath}/`.startsWith(`${path.join('/')}/`);

  test('keeps its verdict whatever becomes of any other field', () => {
    for (const path of pathsIn(body).filter((each) => !holdsVerdict(each))) {
      for (const odd of ODD_VALUES) {
        expect(read(endpoint, withValue(body, path, odd))?.verdict, `${path.join('.')} = ${JSON.stringify(odd)}`).toBe(
          'malicious',
        );
      }
    }
  });

  test('never turns Benign, nor throws, when its verdict is damaged', () => {
    const property = fc.property(
      fc.constantFrom(...pathsIn(body).filter(holdsVerdict)),
      fc.jsonValue(),
      (path, odd) => {
        expect(read(endpoint, withValue(body, path, odd))?.verdict).not.toBe('benign');
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('never turns Benign, nor throws, when several fields are dropped, nulled or retyped at once', () => {
    const damage = fc.tuple(
      fc.constantFrom(...pathsIn(body)),
      fc.oneof(fc.constantFrom(...ODD_VALUES), fc.jsonValue()),
    );
    const property = fc.property(fc.array(damage, { maxLength: 6 }), (damages) => {
      // The deepest first, so that each path is still there. A reply that says it is allow-listed is not damaged.
      const ordered = damages
        .filter(([path]) => path.at(-1) !== 'whitelist')
        .toSorted((a, b) => b[0].length - a[0].length);
      const damaged = ordered.reduce((now, [path, odd]) => withValue(now, path, odd), body);
      expect(read(endpoint, damaged)?.verdict).not.toBe('benign');
    });
    fc.assert(property, { seed: 2, numRuns: 150 });
  });

  test('is a failure, and not Unknown, when it holds nothing', () => {
    for (const empty of [undefined, null, [], {}, { data: {} }, { data: null }])
      expect(read(endpoint, empty)).toBeUndefined();
  });
});

test('a vulnerability reply is never Benign, and never throws, whatever becomes of any field', () => {
  const [body, subject] = [records.vulnerabilityRecord('CVE-2031-1044'), { type: 'cve', value: 'CVE-2031-1044' }];
  expect(read('vulnerability', body, subject).facts.vulnerability.isExploited).toBe(true);
  for (const path of pathsIn(body))
    for (const odd of ODD_VALUES)
      expect(read('vulnerability', withValue(body, path, odd), subject)?.verdict).not.toBe('benign');
});

test.each(['ip-v1', 'community-ip', 'domain-v1'])(
  '%s labels that cannot all be read rule out no threat',
  (endpoint) => {
    const verdictOf = (summary) => read(endpoint, { data: { summary } })?.verdict;
    expect(verdictOf({ judgments: ['Whitelist'] })).toBe('benign');
    expect(verdictOf({ judgments: null, whitelist: false })).toBe('unknown');
    expect(verdictOf({ judgments: ['C2', 7] })).toBe('malicious');
    for (const judgments of [['Whitelist', 7], [{ name: 'C2' }], {}, 'odd', 7])
      expect(verdictOf({ judgments, whitelist: false })).toBeUndefined();
    expect(verdictOf({})).toBeUndefined();
    expect(verdictOf({ isIntact: true })).toBeUndefined();
  },
);

test('a huge list in a field that only the report shows does not cost the verdict', () => {
  const many = Array(200_000).fill('x');
  const body = { ...REPLIES.file[0], network: { dead_hosts: [many] }, strings: { pcap: many } };
  expect(read('file', body).verdict).toBe('malicious');
});

test('a label given as a plain string is trimmed and shortened like any other', () => {
  const { labels } = read('domain', { verdict: 'malicious', intel_labels: [' ', ' Example ', 'x'.repeat(5000)] });
  expect(labels.map(({ text }) => text)).toEqual(['Example', 'x'.repeat(300)]);
});

test('fields are read inside `data` and beside it', () => {
  const [file] = REPLIES.file;
  expect(read('file', { data: file })).toEqual(read('file', file));
  const [{ data, asn }] = REPLIES.ip;
  expect(read('ip', { data: { ...data, asn } }).facts.network.asn).toBe(64500);
  expect(read('ip', { data, asn }).facts.network.asn).toBe(64500);
});

test.each(['labels', 'lables', 'intel_labels'])('a label list is read under the name %s', (name) => {
  const { labels } = read('domain', {
    data: { verdict: 'malicious', intel_labels: [{ label_type: 'gangs', [name]: ['Example Group'] }] },
  });
  expect(labels).toEqual([{ text: 'Example Group', kind: 'name', expired: false }]);
});

test('a date in 1970 is no date', () => {
  const createdAt = (cdate) =>
    read('domain', { data: { verdict: 'unknown', whois: { cdate } } }).facts.registration.createdAt;
  expect(createdAt('1970-01-01 08:00:00')).toBeUndefined();
  expect(createdAt('2020-02-03 04:05:06')).toBe(Date.UTC(2020, 1, 3, 4, 5, 6));
});

test('another value’s compromise record never counts', () => {
  expect(read('compromise', records.compromiseRecord('192.0.2.53', '192.0.2.53'))).toBeUndefined();
});

test.each([
  [401, ' invalid ACCESS IP: 2001:db8::7 ', { kind: 'address-not-bound', address: '2001:db8::7' }],
  [401, 'No access to: exclude', { kind: 'forbidden', message: 'No access to: exclude' }],
  [429, 'Beyond {daily/monthly/total} quotas limitation', { kind: 'quota', period: undefined }],
  [400, 'Required:resource', { kind: 'rejected', message: 'Required:resource' }],
  [401, undefined, { kind: 'not-the-service', status: 401 }],
])('%i “%s” is named for what it is', (status, message, problem) =>
  expect(problemOf(status, message, null)).toEqual(problem),
);
