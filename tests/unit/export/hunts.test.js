import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_FIELDS, HUNT_LANGUAGES, huntOf } from '@/lib/features/lists/export/hunts';
import { EVERY_TYPE, KEEP_NONE, NOW, QUICK, hostileText, hostileUrl, lineOf } from './lines.js';
import { URL_READERS } from './query-readers.js';

const hunt = (language, lines, { fields, ...options } = {}) =>
  huntOf(lines, {
    language,
    fields: { ...DEFAULT_FIELDS[language], ...fields },
    range: { days: 30 },
    keep: KEEP_NONE,
    name: 'Case 12',
    now: NOW,
    ...options,
  });
const hosts = (count) =>
  Array.from({ length: count }, (_, at) => lineOf({ type: 'domain', value: `h${at}.example.com` }));

describe.each(HUNT_LANGUAGES)('in %s', (language) => {
  test('the default fields hunt for every type', () => {
    const query = hunt(language, EVERY_TYPE);
    for (const { indicator } of EVERY_TYPE.filter((line) => line.indicator.type !== 'url'))
      expect(query).toContain(indicator.value);
  });

  test('ports are dropped, duplicates merge, and comments count what is left out and not checked', () => {
    const lines = [
      lineOf('192.0.2.1:8443'),
      lineOf('192.0.2.1', 'unchecked'),
      lineOf('192.0.2.2', 'unchecked'),
      lineOf('192.0.2.3', 'benign'),
      lineOf('10.0.0.1', 'internal'),
    ];
    const query = hunt(language, lines, { fields: { ip: 'peer' } });
    expect(query.match(/\d+(?:\.\d+){3}(?::\d+)?/g)).toEqual(['192.0.2.1', '192.0.2.2']);
    expect(query).toMatch(/^(?:```|\/\/|#) Left out: 1 internal value and 1 benign value\./m);
    expect(query).toMatch(/^(?:```|\/\/|#) Not checked: 1 of 2 values\./m);
  });

  test('hostile values read back as themselves, whatever the list is called', () => {
    const readsBack = (urls, name) => {
      const query = hunt(
        language,
        urls.map((url) => lineOf(url)),
        { name, fields: { url: 'link' } },
      );
      expect(new Set(URL_READERS[language](query))).toEqual(new Set(urls.map(({ value }) => value)));
    };
    fc.assert(fc.property(fc.array(hostileUrl, { minLength: 1, maxLength: 4 }), hostileText, readsBack), QUICK);
  });

  test.each([
    [{ fields: { ip: ' , ' } }, 'Name at least one field for IP addresses'],
    [{ fields: { scope: '' } }, 'Name at least one'],
    [{ fields: { ip: 'a") | delete' } }, 'cannot be the field'],
    [{ fields: { ip: 'a\nb' } }, 'cannot be the field'],
    [{ fields: { scope: 'a | delete' } }, 'cannot be the'],
    [{ range: { days: 0 } }, 'whole number of days'],
    [{ range: { days: 1.5 } }, 'whole number of days'],
    [{ range: { from: '2031-02-30', to: '2031-03-05' } }, 'not a date'],
    [{ range: { from: '2031-02-01', to: '' } }, 'date is missing'],
    [{ range: { from: '2031-02-02', to: '2031-02-01' } }, 'ends before it starts'],
  ])('%j is refused', (options, message) => expect(() => hunt(language, EVERY_TYPE, options)).toThrow(message));

  test('a kind that is not in use needs no field', () =>
    expect(hunt(language, hosts(1), { fields: { ip: '' } })).toContain('h0'));

  test('a hunt for nothing is refused, with what was left out', () =>
    expect(() => hunt(language, [lineOf('example.com', 'benign')])).toThrow(/nothing to hunt for.*1 benign value/));
});

test.each([
  ['splunk', 'earliest=-30d latest=now', 'earliest=1924992000 latest=1927670400'],
  ['kql', '>= ago(30d)', '>= datetime(2031-01-01T00:00:00.000Z) and LoupeTime < datetime(2031-02-01T00:00:00.000Z)'],
  [
    'elastic',
    '>= NOW() - 30 days',
    '("2031-01-01T00:00:00.000Z") AND @timestamp < TO_DATETIME("2031-02-01T00:00:00.000Z")',
  ],
  ['sigma', 'Run it over the last 30 days', 'Run it over 2031-01-01 through 2031-01-31 UTC'],
])('%s states a time range in its own way, and the last day counts', (language, recent, between) => {
  expect(hunt(language, hosts(1))).toContain(recent);
  expect(hunt(language, hosts(1), { range: { from: '2031-01-01', to: '2031-01-31' } })).toContain(between);
});

test('Splunk looks for a value with an asterisk in a second search that compares it whole', () => {
  const query = hunt('splunk', [...hosts(1), lineOf('http://example.com/a*b')])
    .replace(/```.*```|\s+/g, ' ')
    .replace(/ +/g, ' ');
  expect(query).toMatch(/^\| multisearch \[search index="\*" .*\] \[search /);
  expect(query).toContain(`url IN ( "http://example.com/a*" ) ) | where in('url', "http://example.com/a*b" )]`);
});

test('KQL has no blank line, and quotes a table that could be a keyword', () => {
  const query = hunt('kql', EVERY_TYPE, { fields: { scope: 'Device*, where' } });
  expect(query).not.toContain('\n\n');
  expect(query).toContain('Device*, ["where"]');
});

test('Elastic quotes the parts of a field name that need it', () =>
  expect(hunt('elastic', hosts(1), { fields: { domain: 'dns.in.c-host' } })).toContain('dns.`in`.`c-host` IN ('));

test('Elastic splits a long list, and refuses a query that it could not run', () => {
  expect(hunt('elastic', hosts(10_001), { fields: { domain: 'host' } }).match(/host IN/g)).toHaveLength(2);
  expect(() => hunt('elastic', hosts(15_000))).toThrow('in 2 or more parts');
});

test('Sigma has a rule for each kind, on its own log source unless one is named', () => {
  const sources = (scope) =>
    hunt('sigma', EVERY_TYPE.slice(0, 3), { fields: { scope } }).match(/(?:category|product): .*/g);
  expect(sources('category=auto')).toEqual(["category: 'firewall'", "category: 'dns'"]);
  expect(sources('product: zeek')).toEqual(["product: 'zeek'", "product: 'zeek'"]);
  expect(() => sources('proxy, dns')).toThrow('only one category');
});
