import { describe, expect, test } from 'vitest';
import { huntLink } from '@/lib/features/hunts/links';
import { HUNT_LANGUAGES, templateFault } from '@/lib/platform/settings/pivot-templates';
import { EVERY_TYPE, lineOf } from '../export/lines.js';
import { sigmaRules } from './evaluators.js';
import { hosts, hunt } from './hunt.js';

describe.each(HUNT_LANGUAGES)('in %s', (language) => {
  test('the default fields hunt for every type', () => {
    const query = hunt(language, EVERY_TYPE);
    for (const { indicator } of EVERY_TYPE.filter((line) => line.indicator.type !== 'url'))
      expect(query.replaceAll('\\', '').toLowerCase()).toContain(indicator.value.toLowerCase());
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
    expect(query).toContain('Left out: 1 internal value and 1 benign value.');
    expect(query).toContain('Not checked: 1 of 2 values.');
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
  [
    'kql',
    '>= ago(30d)',
    '>= datetime(2031-01-01T00:00:00.000Z) and column_ifexists("Timestamp", datetime(null)) < datetime(2031-02-01T00:00:00.000Z)',
  ],
  [
    'elastic',
    '>= NOW() - 30 days',
    '("2031-01-01T00:00:00.000Z") AND @timestamp < TO_DATETIME("2031-02-01T00:00:00.000Z")',
  ],
  ['lucene', '[now-30d TO now]', '["2031-01-01T00:00:00.000Z" TO "2031-02-01T00:00:00.000Z"}'],
  ['sigma', 'Run it over the last 30 days', 'Run it over 2031-01-01 through 2031-01-31 UTC'],
])('%s states a time range in its own way, and the last day counts', (language, recent, between) => {
  expect(hunt(language, hosts(1))).toContain(recent);
  expect(hunt(language, hosts(1), { range: { from: '2031-01-01', to: '2031-01-31' } })).toContain(between);
});

test('KQL has no blank line, and quotes a table that could be a keyword', () => {
  const query = hunt('kql', EVERY_TYPE, { fields: { scope: 'Device*, where' } });
  expect(query).not.toContain('\n\n');
  expect(query).toContain('Device*, ["where"]');
});

test('Elastic quotes the parts of a field name that need it', () =>
  expect(hunt('elastic', hosts(1), { fields: { domain: 'dns.in.c-host' } })).toContain('(dns.`in`.`c-host`)'));

test('Sigma has the log sources that pipelines know, and the generic ones where the user has named a source or a field', () => {
  const sources = (fields) =>
    sigmaRules(hunt('sigma', EVERY_TYPE.slice(0, 3), { fields })).map(
      ({ logsource, detection }) => `${Object.values(logsource)}: ${Object.keys(detection.selection[0])}`,
    );
  expect(sources({})).toEqual([
    'network_connection,windows: SourceIp',
    'network_connection,windows: DestinationHostname',
    'dns_query,windows: QueryName',
    'proxy: cs-host',
  ]);
  expect(sources({ scope: 'product: zeek' })).toEqual(['zeek: src_ip', 'zeek: query']);
  expect(sources({ ip: 'peer', domain: 'name|contains' })).toEqual(['firewall: peer', 'dns: name|contains']);
  expect(() => sources({ scope: 'proxy, dns' })).toThrow('only one category');
});

describe('a link to a SIEM', () => {
  const QUERY = `a="b&c#d" 'e'!`;

  test('keeps the query in its place', () => {
    const link = new URL(huntLink({ template: 'https://siem.example.com/search?q={query}&x=1' }, QUERY));
    expect([...link.searchParams]).toEqual([
      ['q', QUERY],
      ['x', '1'],
    ]);
    const kibana = huntLink({ template: "https://siem.example.com/#/?_a=(query:'{query}')" }, QUERY);
    expect(decodeURIComponent(kibana)).toContain(`(query:'a="b&c#d" !'e!'!!')`);
  });

  test('is refused if it is too long, or if the query could choose its host', () => {
    expect(() => huntLink({ name: 'Ours', template: 'https://siem.example.com/?q={query}' }, 'a'.repeat(8000))).toThrow(
      'too long for a link to Ours',
    );
    expect(templateFault('https://{query}.example.com/')).toMatch('cannot be part of the host');
  });
});
