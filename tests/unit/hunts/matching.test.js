// Invented log rows, in the shapes that the vendors' own rules and samples show.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HUNT_LANGUAGES } from '@/lib/platform/settings/pivot-templates';
import { MD5, QUICK, SHA256, hostileText, lineOf, realIndicator } from '../export/lines.js';
import { finds, hunt } from './hunt.js';

const HOST = 'c2.example.com';
const SYSMON = `MD5=${MD5.toUpperCase()},SHA256=${'AB12'.repeat(16)},IMPHASH=${'CD34'.repeat(8)}`;
const ECS = ['elastic', 'lucene'];

test.each([
  [HOST, 'kql', { table: 'DeviceNetworkEvents', RemoteUrl: `https://${HOST}` }],
  [HOST, 'kql', { table: 'CommonSecurityLog', RequestURL: `${HOST}/a` }],
  [`http://${HOST}/a`, 'kql', { table: 'CommonSecurityLog', RequestURL: `${HOST}/a` }],
  [`https://${HOST}/a`, 'kql', { table: 'DeviceNetworkEvents', RemoteUrl: HOST }],
  [`https://${HOST}/a?id=1`, 'kql', { table: 'EmailUrlInfo', Url: `https://${HOST}/a?id=2` }],
  [`https://${HOST}/a?id=1`, 'kql', { table: 'UrlClickEvents', Url: `https://${HOST}/a?id=2` }],
  ['192.0.2.1', 'kql', { table: 'DnsEvents', IPAddresses: '192.0.2.1, 192.0.2.2' }],
  [MD5, 'kql', { table: 'DeviceNetworkEvents', InitiatingProcessMD5: MD5 }],
  [SHA256, 'kql', { table: 'EmailAttachmentInfo', SHA256: SHA256.toUpperCase() }],
  ...ECS.map((language) => [`https://${HOST}/`, language, { 'url.original': `${HOST}/` }]),
  ...ECS.map((language) => ['192.0.2.1', language, { 'dns.resolved_ip': ['192.0.2.2', '192.0.2.1'] }]),
  ...ECS.map((language) => [MD5, language, { 'process.hash.md5': MD5.toUpperCase() }]),
  [MD5, 'lucene', { 'data.win.eventdata.hashes': SYSMON }],
  [`https://${HOST}/a#x`, 'splunk', { url: `https://${HOST}/a` }],
  [MD5, 'splunk', { process_hash: SYSMON }],
  ['192.0.2.1', 'splunk', { answer: ['192.0.2.2', '192.0.2.1'] }],
  [MD5, 'sigma', { category: 'process_creation', Hashes: SYSMON }],
  ['192.0.2.1', 'sigma', { category: 'network_connection', DestinationIp: '192.0.2.1' }],
  [HOST, 'sigma', { category: 'network_connection', DestinationHostname: `https://${HOST}` }],
  ['https://bit.ly/a?b', 'sigma', { category: 'proxy', 'cs-host': 'bit.ly', 'c-uri': '/a?b' }],
])('a hunt for %s in %s finds %j, and one for other values does not', (value, language, row) => {
  expect(finds(language, [lineOf(value)], row)).toBe(true);
  const others = [
    'notc2.example.com',
    'x.c2.example.com',
    'https://bit.ly/a?c',
    '192.0.2.10',
    '92.0.2.1',
    MD5.replace('0', 'f'),
    SHA256.replace('0', 'f'),
  ];
  expect(
    finds(
      language,
      others.map((other) => lineOf(other)),
      row,
    ),
  ).toBe(false);
});

/** Each language's default field for a DNS query, for a URL and for an address. */
const FIELDS = {
  splunk: ['query', 'url', 'dest'],
  kql: ['Name', 'RequestURL', 'RemoteIP'],
  elastic: ['dns.question.name', 'url.full', 'destination.ip'],
  lucene: ['dns.question.name', 'url.full', 'destination.ip'],
  sigma: ['QueryName', 'c-uri', 'DestinationIp'],
};

describe.each(HUNT_LANGUAGES)('in %s', (language) => {
  const [query, url, address] = FIELDS[language];
  const found = (line, field, texts) => texts.filter((text) => finds(language, [line], { [field]: text }));

  test('a domain matches its subdomains, and the host of a URL', () => {
    const names = [HOST, `a1.${HOST}`, `${HOST}.`];
    expect(
      found(lineOf(HOST), query, [...names, `not${HOST}`, `not-${HOST}`, `${HOST}.example.net`, 'example.com']),
    ).toEqual(names);
    const urls = [`https://${HOST}`, `${HOST}/a`, `http://a.${HOST}:8080/b?c`, `${HOST}:443`];
    expect(
      found(lineOf(HOST), url, [
        ...urls,
        `https://not${HOST}/`,
        `https://${HOST}.example.net/`,
        `https://example.net/?q=${HOST}x`,
      ]),
    ).toEqual(urls);
  });

  test('a URL matches without its scheme or fragment', () => {
    const urls = ['https://bit.ly/a', 'http://bit.ly/a', 'bit.ly/a', 'https://bit.ly/a#y'];
    expect(
      found(lineOf('https://bit.ly/a#x'), url, [...urls, 'https://bit.ly/ab', 'https://bit.ly/', 'https://orbit.ly/a']),
    ).toEqual(urls);
  });

  test.each([
    ['evil.pages.dev', true],
    ['victim.s3.amazonaws.com', true],
    ['pages.dev', false],
    ['s3.eu-west-1.amazonaws.com', false],
    ['storage.googleapis.com', false],
    ['gmail.com', false],
    ['www.dropbox.com', false],
  ])('a URL on %s brings its host along: %s', (host, isHunted) => {
    expect(finds(language, [lineOf(`https://${host}/a`, 'badHost')], { [query]: host })).toBe(isHunted);
  });

  test('a URL leaves a benign host behind and says so, and brings an address along', () => {
    const line = lineOf(`https://${HOST}/a`, 'malicious', { hostVerdict: 'benign' });
    expect(finds(language, [line], { [query]: HOST })).toBe(false);
    expect(hunt(language, [line])).toContain('0 added, and 1 benign or shared host left out');
    expect(found(lineOf('http://192.0.2.1/a'), address, ['192.0.2.1', '192.0.2.11'])).toEqual(['192.0.2.1']);
    expect(found(lineOf('http://192.0.2.1/a'), url, ['192.0.2.1/b', '192.0.2.11/b'])).toEqual(['192.0.2.1/b']);
  });

  test('fields that the user has named are searched', () => {
    const fields = { domain: 'site', ip: 'peer' };
    expect(finds(language, [lineOf(HOST)], { site: `a.${HOST}` }, { fields })).toBe(true);
    expect(finds(language, [lineOf('192.0.2.1')], { peer: '192.0.2.1' }, { fields })).toBe(true);
  });

  test('a hostile URL matches itself and no other, whatever the list is called', () => {
    const urls = realIndicator.filter(({ type }) => type === 'url');
    const isLiteral = (indicator, name) => {
      const lines = [lineOf(indicator, 'malicious', { hostVerdict: 'benign' })];
      const [sent] = indicator.value.split('#');
      expect(finds(language, lines, { [url]: sent }, { name })).toBe(true);
      expect(finds(language, lines, { [url]: `${sent.replaceAll('*', '')}z` }, { name })).toBe(false);
    };
    fc.assert(fc.property(urls, hostileText, isLiteral), QUICK);
  });
});

test('ES|QL names no default field beside the user’s own, which their indices may lack', () => {
  expect(hunt('elastic', [lineOf(HOST)], { fields: { domain: 'site' } })).not.toContain('url.full');
});
