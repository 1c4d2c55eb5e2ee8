import 'fake-indexeddb/auto';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { guard } from '@/lib/intel/guard';
import { domainAsTyped } from '@/lib/platform/settings/domains';
import { frameLevel, siteLevel } from '@/lib/platform/settings/levels';
import { parseIgnored } from '@/lib/platform/settings/ignored';
import { mergeChanges } from '@/lib/platform/settings/merge';
import { readSettings } from '@/lib/platform/settings/schema';
import { connect, forgetKey, loadConnection } from '@/lib/platform/settings/store';
import { parseAddress, parseDomains, parseNetworks, parseSite } from '@/lib/platform/settings/typed-values';

describe('typed values', () => {
  test.each([
    [' https://Intel.example.com/ ', 'https://intel.example.com'],
    ['intel.example.com/gateway//', 'https://intel.example.com/gateway'],
    ['https://intel.example.com/v2/ip/query?apikey=secret', 'https://intel.example.com'],
    ['http://[::1]:8080', 'http://[::1]:8080'],
  ])('the address %s is %s', (typed, address) => expect(parseAddress(typed)).toBe(address));

  test.each([
    [parseAddress, 'http://127.0.0.1.example.com', /https/],
    [parseAddress, 'https://amy:pw@intel.example.com', /password/],
    [parseAddress, 'two words', /not a web address/],
    [parseDomains, 'example.com 192.0.2.1', /“192.0.2.1” is an address/],
    [parseNetworks, '10.1/8', /“10.1\/8” is not/],
    [parseSite, 'a.example.com,b.example.com', /not a site/],
    [parseSite, '198.51.100.0/24', /not a site/],
    [parseSite, 'chrome://settings', /not a site/],
  ])('%o refuses %s', (parse, typed, cause) => expect(() => parse(typed)).toThrow(cause));

  test('lists are read as people paste them', () => {
    expect(parseDomains('*.Example.com;\r\n"bücher.example" https://example.com/x, .corp')).toEqual([
      'example.com',
      'xn--bcher-kva.example',
      'corp',
    ]);
    expect(parseNetworks('198.051.100.0/24, 2001:DB8::1')).toEqual(['198.51.100.0/24', '2001:db8::1/128']);
  });

  test('what was accepted once reads the same again', () => {
    const typed = fc.oneof(fc.webUrl({ withQueryParameters: true }), fc.domain(), fc.ipV4(), fc.ipV6());
    let accepted = 0;
    const property = fc.property(typed, fc.constantFrom(parseDomains, parseNetworks), (text, parse) => {
      let first;
      try {
        first = parse(text);
      } catch (error) {
        return void expect(error.message).toMatch(/^“.+” is /);
      }
      accepted++;
      expect(parse(first.join('\n'))).toEqual(first);
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
    expect(accepted).toBeGreaterThan(100);
  });
});

describe('networks', () => {
  test.each([
    '198.51.100.0 255.255.255.0',
    '198.51.100.0 0.0.0.255',
    '198.51.100.0/255.255.255.0',
    '198.51.100.0 netmask 255.255.255.0',
    '198.51.100.0,255.255.255.0',
    '198.51.100.0 / 24',
    '198.51.100.0\u00a0/24',
    '198.51.100.77/24',
    '198.51.100.*',
    '198.51.100.x',
    '198.51.100.0 - 198.51.100.255',
    '198.51.100.0–198.51.100.255',
    '198.51.100.0 to 198.51.100.255',
    '198.51.100.0-255',
    '198[.]51[.]100[.]0/24',
    '# London\r\n198.51.100.0/24  # was 192.0.2.0/24',
    '198.51.100.0/24 // office',
    '- London: 198.51.100.0/24 (floor 2)',
    '["198.51.100.0/24"]',
    'Site\tNetwork\tMask\r\n"London, floor 2"\t198.51.100.0\t255.255.255.0\r\n\t\t\r\n',
    '198.51.100.0\t24\tLondon',
  ])('%j is 198.51.100.0/24', (typed) => expect(parseNetworks(typed)).toEqual(['198.51.100.0/24']));

  test.each([
    ['192.0.2.0 255.255.255.128 198.51.100.0 255.255.255.128', '192.0.2.0/25 198.51.100.0/25'],
    ['192.0.2.1 192.0.2.9, 192.0.2.7 0.0.0.0', '192.0.2.1/32 192.0.2.9/32 192.0.2.7/32'],
    ['198.51.*.*', '198.51.0.0/16'],
    ['192.0.2.7-192.0.2.16', '192.0.2.7/32 192.0.2.8/29 192.0.2.16/32'],
    ['2001:db8:: - 2001:db8::ffff\n[2001:DB8:1::5]/48', '2001:db8::/112 2001:db8:1::/48'],
  ])('%j is %s', (typed, networks) => expect(parseNetworks(typed)).toEqual(networks.split(' ')));

  test.each([
    ['198.51.100.0 255.0.255.0', /“255.0.255.0” is not a netmask/],
    ['198.51.100.0\n255.255.255.0', /is a netmask/],
    ['198.51.100.9 - 198.51.100.1', /ends before it starts/],
    ['198.51.100.0 198.51.100.255', /is unclear/],
    ['198.51.100.10\t198.51.100.20', /is unclear/],
    ['198.51.100.7\t12', /“12” is not/],
    ['198.*.100.*', /is not an address/],
    ['198.51.100', /is not an address/],
    ['London\t198.51.100.300', /“198.51.100.300” is not/],
    ['192.0.2.0/24 (and 198.51.100.0/24)', /“\(and” is not/],
    ['example.com', /is not an address/],
  ])('%j is refused', (typed, cause) => expect(() => parseNetworks(typed)).toThrow(cause));

  test('a range withholds exactly its addresses', () => {
    const byte = fc.nat(255);
    const property = fc.property(byte, byte, byte, (a, b, probe) => {
      const [from, to] = [Math.min(a, b), Math.max(a, b)];
      const own = { ownDomains: [], ownNetworks: parseNetworks(`192.0.2.${from} - 192.0.2.${to}`) };
      expect(Boolean(guard({ type: 'ipv4', value: `192.0.2.${probe}` }, own))).toBe(from <= probe && probe <= to);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('domains', () => {
  test.each([
    'amy@acme.co.uk',
    'mailto:amy@acme.co.uk',
    '*@acme.co.uk',
    'https://www.acme.co.uk:8443/about?x=1#top',
    'hxxps://*.Acme[.]co.uk./',
    'acme.co.uk # the bank',
    'acme.co.uk (Acme Bank)',
    'Company\tDomain\nAcme Bank Inc.\tacme.co.uk',
  ])('%j is acme.co.uk', (typed) => expect(parseDomains(typed)).toEqual(['acme.co.uk']));

  test.each([
    ['Acme Bank', /^“Acme Bank” is not a domain name/],
    ['Acme Corp', /^“Acme Corp” is not a domain name/],
    ['acme', /only one word.*\*\.acme/],
    ['acme,com', /only one word/],
    ['com', /public suffix/],
    ['.co.uk', /public suffix/],
    ['acme.*', /not a domain name/],
    ['198.51.100.0/24', /is an address/],
    ['2001:db8::/32', /is an address/],
  ])('%j is refused', (typed, cause) => expect(() => parseDomains(typed)).toThrow(cause));

  test('whatever is stored can be shown and saved again', () => {
    const stored = ['corp', 'acme', 'gov.uk', 'bank', 'acme.local', 'acme.github.io', 'www.github.io'];
    expect(stored.map(domainAsTyped).slice(0, 3)).toEqual(['corp', '*.acme', '*.gov.uk']);
    expect(parseDomains(stored.map(domainAsTyped).join('\n'))).toEqual(stored);
  });
});

describe('values to ignore', () => {
  test('whole values are read', () => {
    expect(parseIgnored(' Example [.] com, 192.0.2.1/32;192.0.2.9 hxxp://example.net/a,b cve-2031-1044')).toEqual([
      'example.com',
      '192.0.2.1',
      '192.0.2.9',
      'http://example.net/a,b',
      'CVE-2031-1044',
    ]);
  });

  test.each([
    ['198.51.100.0/24', /is a range/],
    ['example.com 198.51.100[.]0 / 24', /is a range/],
    ['198.51.100.0 255.255.255.0', /is a range/],
    ['198.51.100.1-198.51.100.9', /is a range/],
    ['198.51.100.*', /is a range/],
    ['2001:db8::/32', /is a range/],
    ['198.51.100.0/33', /is a range/],
    ['198.51.100.1 - 198.51.100.2', /“-” is not/],
    ['*.example.com', /many names/],
    ['192.0.2.1:8080', /every port/],
    ['amy@example.com', /e-mail address/],
    ['example.com exmaple', /“exmaple” is not/],
  ])('%j is refused', (typed, cause) => expect(() => parseIgnored(typed)).toThrow(cause));
});

test('a change made on an old copy keeps what another tab has done, entry by entry', () => {
  const rule = (name, level, subdomains = false) => ({ origin: `https://${name}.example.com`, subdomains, level });
  const seen = readSettings({ ignored: ['a', 'b'], sites: [rule('a', 'mark'), rule('gone', 'console')] });
  const stored = readSettings({
    ignored: ['b', 'theirs'],
    sites: [rule('a', 'mark', true), rule('bank', 'off')],
    cacheHours: { benign: 1 },
    feeds: { url: { isOn: true } },
    huntFields: { kql: { ip: 'Theirs' } },
  });
  const changes = {
    ignored: ['a', 'mine'],
    sites: [rule('a', 'off'), rule('gone', 'console')],
    cacheHours: { ...seen.cacheHours, unknown: 9 },
    feeds: { ...seen.feeds, url: { ...seen.feeds.url, keepDays: 5 } },
    huntFields: { kql: { url: 'Mine' } },
  };
  expect(mergeChanges(stored, seen, changes)).toEqual({
    ignored: ['mine', 'theirs'],
    sites: [rule('a', 'off', true), rule('bank', 'off')],
    cacheHours: { ...stored.cacheHours, unknown: 9 },
    feeds: { ...stored.feeds, url: { isOn: true, pastDays: 7, keepDays: 5 } },
    huntFields: { kql: { ip: 'Theirs', url: 'Mine' } },
  });
});

test('a missing or damaged entry costs no other entry', () => {
  const defaults = readSettings();
  const [off, ioc] = [
    { origin: 'https://bank.example.com', level: 'off' },
    { isOn: true, pastDays: 3, keepDays: 30 },
  ];
  expect(
    readSettings({
      feeds: { ioc, hash: { isOn: true, keepDays: 'long' }, url: null, later: ioc },
      sites: [{ origin: 7 }, off, null],
      cacheHours: { benign: 1, unknown: -1 },
      ownDomains: [7, 'example.com'],
      ownNetworks: ['damaged', '198.51.100.7/24'],
      unmarked: ['later', 'ip'],
      huntFields: { kql: { ip: 'Ip', url: 7 }, sigma: 7 },
    }),
  ).toEqual({
    ...defaults,
    feeds: { ...defaults.feeds, ioc, hash: { ...defaults.feeds.hash, isOn: true } },
    sites: [{ ...off, subdomains: false }],
    cacheHours: { ...defaults.cacheHours, benign: 1 },
    ownDomains: ['example.com'],
    ownNetworks: ['198.51.100.7/24'],
    unmarked: ['ip'],
    huntFields: { kql: { ip: 'Ip' } },
  });
});

describe('site levels', () => {
  const settings = {
    defaultLevel: 'mark',
    sites: [
      { origin: 'https://example.com', subdomains: true, level: 'console' },
      { origin: 'https://blog.example.com', subdomains: true, level: 'off' },
    ],
  };

  test.each([
    ['https://soc.example.com', 'console'],
    ['https://eu.blog.example.com', 'off'],
    ['http://soc.example.com', 'mark'],
    ['https://soc.example.com:8443', 'mark'],
    ['https://notexample.com', 'mark'],
  ])('%s is %s', (origin, level) => expect(siteLevel(settings, origin)).toBe(level));

  test.each([
    ['https://example.com', 'https://a.example.com', false, 'console'],
    ['https://example.com', 'https://a.example.com', true, 'mark'],
    ['https://example.com', 'https://example.net', false, 'mark'],
    ['https://example.net', 'https://example.com', false, 'mark'],
    ['https://blog.example.com', 'https://example.com', false, 'off'],
  ])('in a tab of %s, a frame of %s (sandboxed: %s) is %s', (tabSite, site, sandboxed, level) => {
    expect(frameLevel(settings, { tabSite, site, sandboxed })).toBe(level);
  });
});

test('one damaged setting costs no other', () => {
  const settings = readSettings({ ownDomains: ['example.com'], hoverDelayMs: 'soon', defaultLevel: 'console' });
  expect(settings).toMatchObject({ ownDomains: ['example.com'], hoverDelayMs: 350, defaultLevel: 'mark' });
});

test('the key is kept only for the address that it was given for', async () => {
  await connect('https://intel.example.com', 'first-key');
  const first = await loadConnection();
  await connect('https://intel.example.com/', '');
  expect(await loadConnection()).toEqual(first);
  await connect('https://intel.example.net', '');
  expect((await loadConnection()).key).toBeUndefined();
  await connect('https://intel.example.net', 'second-key');
  await forgetKey();
  expect(await loadConnection()).toEqual({
    id: expect.not.stringMatching(first.id),
    address: 'https://intel.example.net',
  });
});
