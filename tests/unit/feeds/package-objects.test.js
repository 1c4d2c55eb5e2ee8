import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readPackage } from '@/lib/sources/feeds/package';
import { formatIndicator, readIndicators } from '@/lib/finder';
import { bundleOf, stixIndicator, zipOf } from '../../stand-in/packages.js';

const [MD5, SHA1, SHA256] = [32, 40, 64].map((length) => '0123abcd'.repeat(8).slice(0, length));
const A = "domain-name:value = 'a.example.com'";
const B = "domain-name:value = 'b.example.com'";
const BOTH = ['a.example.com', 'b.example.com'];
const DESTINATION = "network-traffic:dst_ref.value = '192.0.2.1'";

const object = (id, more) => ({ type: id.split('--')[0], id, ...more });
const plain = (more) => object('indicator--1', { pattern: `[${A}]`, ...more });
const related = (source_ref, target_ref, more) => object('relationship--1', { source_ref, target_ref, ...more });

async function read(...bundles) {
  const listings = [];
  const zip = zipOf(Object.fromEntries(bundles.map((objects, index) => [`${index}.json`, bundleOf(objects)])));
  const contents = await readPackage(new Blob([zip]), { onListings: async (batch) => void listings.push(...batch) });
  return { ...contents, listings, values: listings.map(({ indicator }) => formatIndicator(indicator)) };
}

describe('patterns', () => {
  test.each([
    [`[${A} OR ${B} OR ${A}]`, BOTH],
    ["[domain-name:value IN ('a.example.com','b.example.com')]", BOTH],
    [`([${A}] OR [(${B})]) WITHIN 5 SECONDS START t'2026-01-01T00:00:00Z' STOP t'2027-01-01T00:00:00Z'`, BOTH],
    [`[${A} OR ${B} AND url:value LIKE '%x']`, ['a.example.com']],
    ["[url:value='https://example.com/it\\'s ] OR']", ["https://example.com/it's%20]%20OR"]],
    ["[url:value = 'https://user:secret@example.com/a']", ['https://example.com/a']],
    ["[url:value = 'example.com']", ['http://example.com/']],
    ["[url:value = '192.0.2.1:8080/a']", ['http://192.0.2.1:8080/a']],
    ["[ipv4-addr:value = '192.0.2.1/32']", ['192.0.2.1']],
    ["[ipv6-addr:value ISSUBSET '2001:DB8:0::1/128']", ['2001:db8::1']],
    [`[network-traffic:dst_ref.type = 'ipv4-addr' AND ${DESTINATION}]`, ['192.0.2.1']],
    [`[${DESTINATION} AND network-traffic:dst_port IN (80, 443)]`, ['192.0.2.1:80', '192.0.2.1:443']],
    ["[network-traffic:src_ref.value = '192.0.2.1' AND network-traffic:src_port = 53]", ['192.0.2.1:53']],
    [`[file:hashes.md5 = '${MD5}' AND file:hashes."SHA-1" = '${SHA1}' AND file:name = 'a.exe']`, [MD5, SHA1]],
    [`[file:hashes.SHA_256 = '${SHA256}' AND file:hashes.SSDEEP = '3:a:b']`, [SHA256]],
    [`[file:hashes.'SHA-256' = '${SHA256}' AND file:size = 10 AND file:x_misp_entropy = '7.1']`, [SHA256]],
    [`[file:hashes.'SHA-256' = '${SHA256}' AND file:extensions.'windows-pebinary-ext'.imphash = '${MD5}']`, [SHA256]],
    [`[file:hashes.MD5 = '${MD5}' AND file:parent_directory_ref.path = 'C:\\\\Temp' AND file:name != 'a']`, [MD5]],
    [`[${A} AND domain-name:resolves_to_refs[*].value = '192.0.2.1']`, ['a.example.com']],
    ["[url:value = 'https://example.com/a' AND url:x_misp_domain = 'example.com']", ['https://example.com/a']],
    [
      `[(${DESTINATION}) AND (network-traffic:dst_ref.value = 'a.example.com') AND network-traffic:dst_port = '443']`,
      ['192.0.2.1:443', 'a.example.com:443'],
    ],
    ["[hostname:value = 'a.example.com'] OR [x-opencti-hostname:value = 'b.example.com']", BOTH],
    ["[url:value = 'tcp://192.0.2.1:4444']", ['192.0.2.1:4444']],
  ])('%s lists its values', async (pattern, values) => {
    expect(await read([plain({ pattern })])).toMatchObject({ values, unreadable: 0 });
  });

  test.each([
    "[domain-name:value != 'example.com']",
    "[domain-name:value NOT IN ('example.com')]",
    "[domain-name:value LIKE 'example.com']",
    "[url:value MATCHES 'https://example.com/']",
    `[NOT (${A})]`,
    `[${A} AND url:value = 'https://a.example.com/bad']`,
    `[${A}] AND [${B}]`,
    `[${A}] FOLLOWEDBY [${B}]`,
    `[${DESTINATION} AND network-traffic:extensions.'http-request-ext'.request_value = '/bad']`,
    `[${DESTINATION} AND network-traffic:dst_port > 1024]`,
    `[file:hashes.MD5 = '${MD5}' AND file:hashes.MD5 = '${'f'.repeat(32)}']`,
    `[file:hashes.MD5 = '${MD5}' AND process:name = 'tool.exe']`,
    `[file:extensions.'windows-pebinary-ext'.imphash = '${MD5}']`,
    `[file:name = 'a.zip' AND file:contains_refs[*].hashes.MD5 = '${MD5}']`,
    `[${DESTINATION} AND network-traffic:dst_ref.value = '192.0.2.2']`,
    `[file:hashes.'SHA3-256' = '${SHA256}']`,
    `[file:hashes.MD5 = '${SHA1}']`,
    "[ipv4-addr:value = '192.0.2.0/24']",
    "[ipv4-addr:value = '192.0.2.1-192.0.2.9']",
    "[ipv6-addr:value = '2001:db8::/32']",
    "[domain-name:value = 'someone@example.com']",
    "[domain-name:value = 'example.com/bad']",
    "[email-addr:value = 'someone@example.com']",
    "[url:value = 'mailto:someone@example.com']",
    `[${A}`,
  ])('%s lists nothing and is counted', async (pattern) => {
    expect(await read([plain({ pattern })])).toMatchObject({ values: [], unreadable: 1 });
  });

  test('other pattern languages, and patterns too involved to expand, are counted', async () => {
    const patterns = ['('.repeat(5e4), `[${Array(40).fill(`(${A} OR ${B})`).join(' AND ')}]`];
    const objects = [plain({ pattern_type: 'yara' }), ...patterns.map((pattern) => plain({ pattern }))];
    expect(await read(objects)).toMatchObject({ values: [], unreadable: 3 });
  });

  test('values are canonical just as the finder gives them', async () => {
    const hosts = ['BAD.Example.COM.', 'bücher.example.com', 'bad[.]example[.]net', '192.0.2.1:443', '2001:0DB8::0:1'];
    const written = [...hosts, '[2001:db8::1]:80', 'hxxps://Example.com:443/a/../b', MD5.toUpperCase(), SHA1, SHA256];
    const { listings } = await read(written.map((value) => stixIndicator(value)));
    expect(listings.map(({ indicator }) => indicator)).toEqual(written.flatMap(readIndicators));
  });

  test('no property of any shape stops the reading', async () => {
    const types = fc.constantFrom(
      'indicator',
      'file',
      'url',
      'vulnerability',
      'report',
      'relationship',
      'intrusion-set',
    );
    const names = `id name pattern value hashes labels x_verdict x_labels extensions modified object_refs source_ref
      aliases external_references indicator_types`.split(/\s+/);
    const words = fc.array(fc.constantFrom(A, ...`[ ] ( ) AND OR NOT IN ' , WITHIN`.split(' ')));
    const values = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      words.map((list) => list.join(' ')),
    );
    const objects = fc.array(fc.tuple(types, fc.dictionary(fc.constantFrom(...names), values)));
    const reads = fc.asyncProperty(objects, async (list) => {
      expect(await read(list.map(([type, more]) => ({ type, ...more })))).not.toHaveProperty('fault');
    });
    await fc.assert(reads, { seed: 21, numRuns: 100 });
  });
});

describe('verdicts', () => {
  test.each([
    [{}, { verdict: 'suspicious' }],
    [{ indicator_types: ['benign', 'malicious-activity'] }, { verdict: 'malicious' }],
    [{ indicator_types: ['anonymization'] }, { verdict: 'unknown' }],
    [{ indicator_types: ['benign'] }, { verdict: 'benign' }],
    [{ labels: ['malicious-activity'] }, { verdict: 'malicious' }],
    [{ x_labels: ['c2'] }, { verdict: 'malicious' }],
    [{ x_verdict: 'Clean', indicator_types: ['malicious-activity'] }, { verdict: 'benign' }],
    [
      { x_inboud_verdict: 'malicious', extensions: { e: { x_outbound_verdict: 'benign' } } },
      { verdict: 'malicious', inbound: 'malicious', outbound: 'benign' },
    ],
    [
      { x_labels: ['bruteforce', 'Brute Force'], x_threat_name: 'ExampleRAT', labels: ['c2'] },
      { labels: ['Brute Force', 'ExampleRAT', 'C2'] },
    ],
    [
      { modified: 'soon', created: '2026-01-02T00:00:00', valid_until: '2026-02-01T00:00:00.123456Z' },
      { date: Date.UTC(2026, 0, 2), validUntil: Date.UTC(2026, 1, 1) + 123 },
    ],
    [
      { revoked: true, confidence: 0 },
      { isRevoked: true, confidence: 0 },
    ],
  ])('an indicator with %j is listed with %j', async (more, listing) => {
    expect((await read([plain(more)])).listings).toMatchObject([listing]);
  });

  test('a hand-written type or confidence is read, and a mistyped indicator is counted', async () => {
    const objects = [plain({ type: ' Indicator', confidence: '80' }), plain({ type: 'indicater' })];
    expect(await read(objects)).toMatchObject({ listings: [{ confidence: 80 }], unreadable: 1 });
  });

  test('labels are bounded in number and length', async () => {
    const labels = Array.from({ length: 99 }, (_, index) => `${index}`.padEnd(999, 'x'));
    const [listing] = (await read([plain({ labels })])).listings;
    expect(listing.labels.map(({ length }) => length)).toEqual(Array(12).fill(60));
  });

  test('an observable is listed only if it is referred to or has a verdict', async () => {
    const { listings, unreadable } = await read([
      object('domain-name--1', { value: 'bystander.example.com' }),
      object('file--1', { name: 'bystander.txt' }),
      object('ipv4-addr--1', { value: '192.0.2.1', x_verdict: 'malicious' }),
      object('file--2', { hashes: { MD5 } }),
      object('url--1', { value: 'not a URL' }),
      object('vulnerability--1', { name: 'ExampleBleed', external_references: [{ external_id: 'cve-2099-0001' }] }),
      related('malware--1', 'file--2'),
      object('report--1', { object_refs: ['vulnerability--1', 'url--1'] }),
    ]);
    const listed = listings.map(({ indicator, verdict }) => `${indicator.value} ${verdict}`);
    expect([listed, unreadable]).toEqual([['192.0.2.1 malicious', `${MD5} unknown`, 'CVE-2099-0001 unknown'], 1]);
  });
});

describe('links and actors', () => {
  const heron = object('intrusion-set--1', { name: 'Example Heron' });
  const otter = object('threat-actor--1', { name: 'Example Otter' });

  test('links are the same in any order and across entries, and a relationship outweighs a report', async () => {
    const objects = [
      heron,
      otter,
      object('malware--1', { name: 'ExampleRAT' }),
      object('report--1', { name: 'Spring', object_refs: ['indicator--1', 'indicator--2', otter.id, 'identity--1'] }),
      related('indicator--1', 'malware--1'),
      related(heron.id, 'malware--1'),
      related('campaign--1', 'indicator--3'),
      related('campaign--1', otter.id),
      related('indicator--4', heron.id, { revoked: true }),
    ];
    const orders = fc.asyncProperty(fc.shuffledSubarray(objects, { minLength: objects.length }), async (order) => {
      const { links } = await read(order.slice(0, 4), order.slice(4));
      expect(links.toSorted((a, b) => a.id.localeCompare(b.id))).toEqual([
        { id: 'indicator--1', actors: ['Example Heron'], malware: ['ExampleRAT'], reports: ['Spring'] },
        { id: 'indicator--2', actors: ['Example Otter'], malware: [], reports: ['Spring'] },
        { id: 'indicator--3', actors: ['Example Otter'], malware: [], reports: [] },
      ]);
    });
    await fc.assert(orders, { seed: 21, numRuns: 30 });
  });

  test('many reports give five names and do not crowd out the actor', async () => {
    const reports = Array.from({ length: 30 }, (_, n) =>
      object(`report--${n}`, { name: `Report ${n}`, object_refs: ['indicator--1'] }),
    );
    const { links } = await read([...reports, heron, related('indicator--1', heron.id)]);
    expect(links).toMatchObject([{ actors: ['Example Heron'], reports: { length: 5 } }]);
  });

  test('an actor has its aliases, types and motives, and one with no name is counted', async () => {
    const more = { aliases: [otter.name, 'EX-1'], threat_actor_types: ['spy'], primary_motivation: 'ideology' };
    const { actors, unreadable } = await read([{ ...otter, ...more }, { ...heron, revoked: true }, object(heron.id)]);
    expect(actors).toEqual([
      { name: 'Example Otter', aliases: ['EX-1'], traits: ['spy', 'ideology'] },
      { name: 'Example Heron', aliases: [], traits: [], isRevoked: true },
    ]);
    expect(unreadable).toBe(1);
  });
});
