import 'fake-indexeddb/auto';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readValue } from '@/lib/finder';
import { stageList } from '@/lib/sources/feeds/lists/copy';
import { match } from '@/lib/sources/feeds/matching';
import { withIndexes } from '@/lib/sources/feeds/store/search';
import { URLHAUS_HEAD, urlhausRow } from '../../stand-in/lists.js';
import { zipOf } from '../../stand-in/packages.js';

const MD5 = '0123abcd'.repeat(4);
const OPTIONS = { onProgress() {}, signal: new AbortController().signal };

const read = (content, before) =>
  stageList(new Blob([content.length === undefined ? JSON.stringify(content) : content]), OPTIONS, before);

/** For each value, the verdict of the list, or `none`. */
async function verdictsIn(copy, values) {
  expect(copy.fault).toBeUndefined();
  const list = { ...copy, name: 'A list', meaning: copy.carries ?? 'suspicious' };
  const about = { feed: 'list:a', origin: () => 'A list', cutoff: 0, list };
  const segments = (await withIndexes(copy.segments, [])).map((segment) => ({ ...segment, ...about }));
  const { answers } = await match(segments, values.map(readValue), true);
  const verdictOf = (each) => each.find(({ assessment }) => !assessment.hasNoReport)?.assessment.verdict ?? 'none';
  return Object.fromEntries(values.map((value, at) => [value, verdictOf(answers[at])]));
}

const all = (verdict, ...values) => Object.fromEntries(values.map((value) => [value, verdict]));
const attribute = (type, value, more) => ({ type, value, to_ids: true, ...more });

const PLAIN = '# A list\n; of things\n\n192.0.2.1 # a remark\nbad.example.com\nhttp://example.org/a,b;c\n2001:db8::1\n';

const FORMATS = {
  'a plain list with comments': [
    `${PLAIN}${MD5.toUpperCase()}\nhxxp://worse[.]example.net/x\n`,
    all('suspicious', '192.0.2.1', 'a.bad.example.com', 'http://example.org/a,b;c', '2001:db8::1', MD5),
    all('suspicious', 'http://worse.example.net/x'),
    all('none', 'example.com', 'example.org', '192.0.2.2'),
  ],
  'ranges in any notation': [
    '198.51.100.0/25\n203.0.113.8 - 203.0.113.20\n192.0.2.64 255.255.255.192\n2001:db8:aa::/48\n',
    all('suspicious', '198.51.100.0', '198.51.100.127', '203.0.113.8', '203.0.113.20', '192.0.2.127'),
    all('suspicious', '2001:db8:aa:ffff::1', 'http://198.51.100.5/a', '198.51.100.5:443'),
    all('none', '198.51.100.128', '203.0.113.7', '203.0.113.21', '192.0.2.128', '2001:db8:ab::1'),
  ],
  'a hosts file': [
    '127.0.0.1 localhost\n::1 ip6-localhost\n0.0.0.0 0.0.0.0\n0.0.0.0 a.example.com b.example.com # two\n127.0.0.1\tc.example.com\n',
    all('suspicious', 'a.example.com', 'b.example.com', 'c.example.com'),
    all('none', '127.0.0.1', 'example.com'),
  ],
  'an adblock file': [
    '[Adblock Plus 2.0]\n! Title: Ads\n||a.example.com^\n||b.example.com^$all\n@@||good.example.com^\nshop.example.com##.ad\n||c.example.com^$script\n||example.net/bad.exe\n',
    all('suspicious', 'a.example.com', 'b.example.com', 'https://example.net/bad.exe'),
    all('none', 'good.example.com', 'shop.example.com', 'c.example.com', 'example.net'),
  ],
  URLhaus: [
    URLHAUS_HEAD + urlhausRow('http://192.0.2.9:8080/a,b'),
    all('malicious', 'http://192.0.2.9:8080/a,b'),
    all('none', 'https://urlhaus.example.org/url/1/', 'http://192.0.2.9:8080/other'),
  ],
  ThreatFox: [
    `# "first_seen_utc","ioc_id","ioc_value","ioc_type","threat_type","malware_printable","confidence_level"
#
"2026-01-05 08:00:00", "1", "192.0.2.9:443", "ip:port", "botnet_cc", "Pebble", "100"
"2026-01-05 08:00:00", "2", "low.example.com", "domain", "botnet_cc", "Pebble,Stone,Rock", "50"
# Number of entries: 2`,
    { '192.0.2.9:443': 'malicious', 'low.example.com': 'suspicious' },
  ],
  'Spamhaus DROP as text': [
    '; Spamhaus DROP List\n198.51.100.0/24 ; SBL1\n',
    { '198.51.100.9': 'malicious', '198.51.101.9': 'none' },
  ],
  'Spamhaus DROP as JSON': [
    '{"cidr":"2001:db8::/32","sblid":"SBL1","rir":"arin"}\n{"type":"metadata","records":1}\n',
    { '2001:db8:1::1': 'malicious' },
  ],
  'a MISP event': [
    {
      Event: {
        threat_level_id: '1',
        Attribute: [
          attribute('ip-dst|port', '192.0.2.9|8443'),
          attribute('domain', 'seen.example.com', { to_ids: false }),
          attribute('domain', 'gone.example.com', { deleted: true }),
          attribute('link', 'https://blog.example.org/post'),
          attribute('email-src', 'someone@example.net'),
        ],
        Object: [{ Attribute: [attribute('filename|md5', `setup.zip|${MD5}`)] }],
      },
    },
    all('malicious', '192.0.2.9:8443', MD5),
    { 'seen.example.com': 'unknown' },
    all('none', 'gone.example.com', 'https://blog.example.org/post', 'example.net', 'setup.zip'),
  ],
  'a warning list of host names': [
    { name: 'Shorteners', version: 1, type: 'hostname', list: ['short.example.com'] },
    all('unknown', 'https://short.example.com/x', 'a.short.example.com'),
  ],
  'a warning list of strings': [
    { name: 'Popular', version: 1, type: 'string', list: ['example.com'] },
    { 'example.com': 'unknown', 'tenant.example.com': 'none' },
  ],
  'Google Cloud': [
    { prefixes: [{ ipv4Prefix: '192.0.2.0/25', service: 'Google Cloud' }, { ipv6Prefix: '2001:db8::/40' }] },
    all('unknown', '192.0.2.9', '2001:db8:1::1'),
  ],
  Azure: [
    { values: [{ name: 'AzureCloud', properties: { addressPrefixes: ['192.0.2.0/25'] } }] },
    { '192.0.2.9': 'unknown' },
  ],
  'a table in a Markdown fence': [
    '```csv\nindicator,type\nbad.example.com,domain\nhttp://example.org/a,url\n```\n',
    all('suspicious', 'bad.example.com', 'http://example.org/a'),
  ],
  'a table of any kind': [
    'reporter;first seen;host\nlab.example.org;2026-01-05;bad.example.com\n',
    { 'bad.example.com': 'suspicious', 'lab.example.org': 'none' },
  ],
};

test.each(Object.entries(FORMATS))('%s is recognised', async (_, [content, ...parts]) => {
  const wanted = Object.assign({}, ...parts);
  expect(await verdictsIn(await read(content), Object.keys(wanted))).toEqual(wanted);
});

test.each([
  ['a byte order mark', `\ufeff${PLAIN}`],
  ['Windows line ends', PLAIN.replaceAll('\n', '\r\n')],
  ['old Mac line ends', PLAIN.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le')],
  ['a comment in Latin-1', Buffer.from(`# Été\n${PLAIN}`, 'latin1')],
  ['spaces around its lines', PLAIN.replaceAll('\n', ' \t\n  ')],
  ['no last line break', PLAIN.trim()],
  ['a ZIP around it', zipOf({ 'list.txt': PLAIN })],
])('a list with %s reads as a clean one', async (_, content) => {
  expect(await read(content)).toMatchObject({ entries: 4, skipped: { unreadable: 0 } });
});

test('private and reserved ranges are counted and match nothing, also inside a wide range', async () => {
  const copy = await read('0.0.0.0/8\n10.0.0.0/8\n192.168.1.0/24\n224.0.0.0/3\nfc00::/7\n172.0.0.0/8\n192.0.2.0/24\n');
  expect(copy).toMatchObject({ entries: 2, skipped: { reserved: 5 } });
  expect(await verdictsIn(copy, ['10.1.2.3', '172.16.0.1', '172.1.0.1', '192.0.2.1'])).toEqual({
    ...all('none', '10.1.2.3', '172.16.0.1'),
    ...all('suspicious', '172.1.0.1', '192.0.2.1'),
  });
});

describe('what is no list', () => {
  test.each([
    ['', 'empty'],
    ['# Nothing today\n', 'empty'],
    ['<!DOCTYPE html><p>Sign in at login.example.com', 'web-page'],
    ['Too many requests.\nPlease wait a while.\nTry again later.\nstatus.example.com\n', 'not-a-list'],
    ['{"prefixes":[{"ip_prefix":"192.0.2.0/24"},{"ip_pre', 'bad-json'],
    [{ error: 'Unauthorized' }, 'not-a-list'],
    [{ name: 'Patterns', version: 1, type: 'regex', list: ['/^a/'] }, 'only-patterns'],
  ])('%j is refused as %s', async (content, fault) => expect(await read(content)).toEqual({ fault }));

  test('a copy that stops in the middle of a line never gives a wrong entry', async () => {
    const whole = '192.0.2.10\n198.51.100.128/25\nbad.example.com.au\n203.0.113.250\n';
    const before = await read(whole);
    const wrong = ['192.0.2.1', '198.51.100.1', '198.51.100.12', 'bad.example.com', 'bad.example.co', '203.0.113.25'];
    for (let length = 0; length < whole.length; length++) {
      const copy = await read(whole.slice(0, length), before);
      if (!copy.fault) expect(await verdictsIn(copy, wrong), whole.slice(0, length)).toEqual(all('none', ...wrong));
    }
  });
});

test('an address is listed exactly when a range holds it', async () => {
  const BASE = 0x2d000000;
  const textOf = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255).join('.');
  const address = fc.nat(0xfff).map((offset) => BASE + offset);
  const ranges = fc.array(fc.tuple(address, fc.integer({ min: 21, max: 32 })), { minLength: 1, maxLength: 8 });
  const property = fc.asyncProperty(ranges, fc.array(address, { minLength: 20 }), async (listed, asked) => {
    const copy = await read(listed.map(([first, prefix]) => `${textOf(first)}/${prefix}\n`).join(''));
    const isHeld = (each) => listed.some(([first, prefix]) => first >>> (32 - prefix) === each >>> (32 - prefix));
    const wanted = Object.fromEntries(asked.map((each) => [textOf(each), isHeld(each) ? 'suspicious' : 'none']));
    expect(await verdictsIn(copy, Object.keys(wanted))).toEqual(wanted);
  });
  await fc.assert(property, { seed: 21, numRuns: 60 });
});

test('a list with any damage gives entries or a fault, and never throws', async () => {
  const texts = Object.values(FORMATS).map(([content]) => (content.length ? content : JSON.stringify(content)));
  const damage = fc.oneof(fc.string(), fc.constantFrom('null', '"', '[]', '{}', '\n', '/', '|', '\0'));
  const property = fc.asyncProperty(fc.constantFrom(...texts), fc.nat(400), fc.nat(9), damage, async (...args) => {
    const [text, at, length, inserted] = args;
    const copy = await read(text.slice(0, at) + inserted + text.slice(at + length));
    expect(copy.fault ?? copy.entries).toBeTruthy();
  });
  await fc.assert(property, { seed: 22, numRuns: 400 });
});
