import { describe, expect, it } from 'vitest';
import { CSV_COLUMNS, JSON_FORMAT } from '@/lib/features/lists/line';
import { SHA256, delimited, fromFile, fromText, takeSaved, utf16, valuesOf } from './taken.js';

describe('JSON', () => {
  const VALUES = ['https://example.com/a.php,b', '192.0.2.1', 'example.zip'];
  const event = {
    link: VALUES[0],
    note: 'from\n192.0.2.1',
    domain: 'example.zip',
    file: 'a.zip',
    version: '192.0.2.7',
  };
  const json = JSON.stringify(event);

  it.each([
    ['on one line', json],
    ['indented, as UTF-16', utf16(`\ufeff${JSON.stringify([event], null, 2).replaceAll('\n', '\r\n')}`)],
    ['as NDJSON', `${json}\n${json}\n`],
    ['with escapes', json.replaceAll('/', '\\/').replaceAll('.', '\\u002e')],
    ['inside a string', JSON.stringify({ raw: json })],
    ['after a time stamp', `Jan 2 10:00:00 app: ${json}\n`.repeat(3)],
    ['nested very deep', `${'{"a":['.repeat(100_000)}${json}`],
  ])('gives the same indicators %s', async (_, content) => expect(await fromFile(content, 'a.json')).toEqual(VALUES));

  it('gives indicators that are keys', async () => {
    expect(await fromText('{"192.0.2.1":{"source.geo.city":1},"example.com":2}')).toEqual(['192.0.2.1', 'example.com']);
  });

  it('takes a bare array at its word', async () => {
    expect(await fromText('["dc01.corp","example.zip"]')).toEqual(['dc01.corp', 'example.zip']);
  });

  it('judges a value by its type and by its neighbours', async () => {
    const text = '[{"type":"domain","value":"example.zip"},{"type":"filename","value":"a.zip"},';
    const values = await fromText(`${text}{"seen":["example.com","example.pl"]}]`);
    expect(values).toEqual(['example.zip', 'example.com', 'example.pl']);
  });

  it('that is cut off gives all but the broken value', async () => {
    const intake = await takeSaved('[{"ip":"192.0.2.9"},{"ip":"192.0.2.1');
    expect(valuesOf(intake)).toEqual(['192.0.2.9']);
    expect(intake.remarks).toEqual([expect.stringContaining('cut short')]);
  });

  it('in a STIX pattern keeps the port of an address', async () => {
    const pattern = "[network-traffic:dst_ref.value = '2001:db8::1' AND network-traffic:dst_port = 443]";
    expect(await fromText(JSON.stringify({ type: 'bundle', objects: [{ pattern }] }))).toEqual(['[2001:db8::1]:443']);
  });

  it('in a STIX bundle gives patterns and observables only', async () => {
    const objects = [
      {
        type: 'indicator',
        description: 'Seen by example.org',
        pattern: `[url:value = 'https://example.com/it\\'s,a'] OR [file:hashes.'SHA-256' = '${SHA256}' AND file:name = 'a.zip']`,
        external_references: [{ url: 'https://example.org/spec', hashes: { MD5: 'cd34'.repeat(8) } }],
      },
      { type: 'domain-name', value: 'example.zip' },
      { type: 'file', hashes: { MD5: 'ef56'.repeat(8) } },
      { type: 'vulnerability', name: 'CVE-2031-1044' },
    ];
    expect(await fromText(JSON.stringify({ type: 'bundle', objects }))).toEqual([
      "https://example.com/it's,a",
      SHA256,
      'example.zip',
      'ef56'.repeat(8),
      'CVE-2031-1044',
    ]);
  });
});

describe('our own export', () => {
  const rows = [
    { indicator: 'hxxps://example[.]com/a...b,c;d', count: 3, note: '=see example.net,\n"twice"' },
    { indicator: '[2001:db8::1]:443', count: 1, note: '' },
    { indicator: 'dc01[.]corp', count: 2, note: '' },
  ].map((row) => ({ ...row, reason: 'Talks to example.org', sources: ['example.org'] }));
  const table = [CSV_COLUMNS, ...rows.map((row) => CSV_COLUMNS.map((key) => `${row[key] ?? ''}`.replace(/^=/, "'=")))];
  const json = JSON.stringify({ format: JSON_FORMAT, version: 1, name: 'example.net', indicators: rows });

  it.each([
    ['as CSV', `\ufeff${delimited(table)}`],
    ['as CSV saved again with semicolons', delimited(table, ';')],
    ['as CSV saved again as Unicode text', utf16(`\ufeff${delimited(table, '\t')}`)],
    ['as JSON', json],
  ])('gives its indicators, counts and notes and nothing more %s', async (_, content) => {
    const intake = await takeSaved(content);
    expect(valuesOf(intake)).toEqual(['https://example.com/a...b,c;d', '[2001:db8::1]:443', 'dc01.corp']);
    expect(intake.entries.map(({ count, note = '' }) => [count, note])).toEqual(rows.map((r) => [r.count, r.note]));
    expect(intake.remarks).toEqual([]);
  });

  it('gives nothing from its reasons when it is cut off', async () => {
    expect(await fromText(json.slice(0, -9))).not.toContain('example.org');
  });
});
