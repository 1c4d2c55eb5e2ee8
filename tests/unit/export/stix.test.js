import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { stixOf } from '@/lib/features/lists/export/stix';
import {
  EVERY_TYPE,
  KEEP_NONE,
  MD5,
  NOW,
  QUICK,
  SHA1,
  SHA256,
  hostileLines,
  hostileText,
  hostileUrl,
  lineOf,
  manyLines,
} from './lines.js';
import { SKIPPED, validatorOf } from './schemas.js';
import { parsePattern } from './stix-pattern.js';

const KEEP_ALL = { internal: true, benign: true };

function objectsOf(lines, keep = KEEP_ALL, name = 'Case 12') {
  return JSON.parse(stixOf(lines, { name, now: NOW, keep })).objects;
}
const lastOf = (...line) => objectsOf([lineOf(...line)]).at(-1);
const reportOf = (...given) => objectsOf(...given).find(({ type }) => type === 'report');

test('each type of indicator has its pattern', () => {
  expect(objectsOf(EVERY_TYPE).flatMap(({ pattern }) => pattern ?? [])).toEqual([
    "[ipv4-addr:value = '192.0.2.1']",
    "[network-traffic:dst_ref.type = 'ipv6-addr' AND network-traffic:dst_ref.value = '2001:db8::1' AND network-traffic:dst_port = 8443]",
    "[domain-name:value = 'example.com']",
    "[url:value = 'https://example.org/a?b=1']",
    `[file:hashes.MD5 = '${MD5}']`,
    `[file:hashes.'SHA-1' = '${SHA1}']`,
    `[file:hashes.'SHA-256' = '${SHA256}']`,
  ]);
});

test('an address that only attacks inbound is the source of its traffic', () =>
  expect(lastOf('192.0.2.1:4444', 'inbound').pattern).toContain('src_port = 4444'));

test('a CVE id is a vulnerability', () =>
  expect(lastOf('CVE-2031-1044')).toMatchObject({
    type: 'vulnerability',
    external_references: [{ source_name: 'cve', external_id: 'CVE-2031-1044' }],
  }));

test.each([
  ['malicious', 'malicious-activity'],
  ['badHost', 'anomalous-activity'],
  ['suspicious', 'anomalous-activity'],
  ['benign', 'benign'],
  ['disputed', 'unknown'],
  ['unknown', 'unknown'],
  ['unchecked', 'unknown'],
  ['internal', 'unknown'],
])('a line that is %s has the type %s', (state, type) =>
  expect(lastOf('https://example.com/', state).indicator_types).toEqual([type]),
);

test('the description gives the verdict, reason, time of check and note', () => {
  expect(lastOf('example.com', 'malicious', { reason: 'Phishing', note: 'Seen twice' }).description).toBe(
    'Verdict: Malicious\nReason: Phishing\nTime of check: 2031-01-30 09:05 UTC\nNote: Seen twice',
  );
  expect(lastOf('10.0.0.1', 'internal').description).toContain('Not checked');
  expect(lastOf('https://example.com/', 'badHost').description).toContain('that of the host');
});

test('the report says what was left out and not checked, and a doubtful Benign stays', () => {
  const lines = ['internal', 'benign', 'benign', 'disputed', 'unchecked'].map((state, at) =>
    lineOf(`192.0.2.${at}`, state),
  );
  expect(reportOf(lines, KEEP_NONE).description).toBe(
    'Left out: 1 internal value and 2 benign values. Not checked: 1 of 2 values.',
  );
  expect(reportOf(lines, { internal: true, benign: false }).object_refs).toHaveLength(3);
  expect(reportOf(lines, { internal: false, benign: true }).object_refs).toHaveLength(4);
});

test('a bundle that keeps nothing still has its report', () =>
  expect(reportOf([lineOf('10.0.0.1', 'internal')], KEEP_NONE, '').description).toContain('1 internal value'));

test('hostile values give patterns that read back as those values', () => {
  const readsBack = (lines, name) => {
    const values = objectsOf(lines, KEEP_ALL, name).flatMap(({ pattern }) =>
      pattern ? parsePattern(pattern)[0].values : [],
    );
    expect(values).toEqual(lines.map(({ indicator }) => indicator.value));
  };
  fc.assert(fc.property(hostileLines(hostileUrl), hostileText, readsBack), QUICK);
});

test('bundles of none, 1, every type and 20,000 values pass the official schemas', { timeout: 120_000 }, ({ skip }) => {
  const faultsInBundle = validatorOf('stix/common/bundle.json') ?? skip(SKIPPED);
  const bundleOf = (lines) => JSON.parse(stixOf(lines, { name: '', now: NOW, keep: KEEP_NONE }));
  const hostile = fc.sample(hostileLines(hostileUrl), QUICK).flat();
  for (const lines of [[], EVERY_TYPE.slice(0, 1), EVERY_TYPE, hostile, manyLines(20_000)])
    expect(faultsInBundle(bundleOf(lines))).toEqual([]);
  const bundle = bundleOf(EVERY_TYPE);
  delete bundle.objects[2].valid_from;
  expect(faultsInBundle(bundle)).not.toEqual([]);
});
