import 'fake-indexeddb/auto';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { frameLevel, siteLevel } from '@/lib/settings/levels';
import { readSettings } from '@/lib/settings/schema';
import { connect, forgetKey, loadConnection } from '@/lib/settings/store';
import { parseAddress, parseDomains, parseNetworks, parseSite } from '@/lib/settings/typed-values';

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
