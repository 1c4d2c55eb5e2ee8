import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { csvOf, jsonOf } from '@/lib/features/lists/export/files';
import { readIndicators } from '@/lib/finder';
import { NOW, QUICK, hostileLines, lineOf, realIndicator } from './lines.js';

const LINES = [
  lineOf('example.com:443', 'malicious', {
    reason: 'Phishing',
    labels: ['a', 'b'],
    count: 2,
    sources: ['example.org'],
    note: 'Say "no"',
  }),
  lineOf('192.0.2.1', 'unchecked'),
];
const rowsOf = (lines, defanged = false) =>
  Papa.parse(csvOf(lines, { defanged }), { header: true, skipEmptyLines: true }).data;

/** As a spreadsheet reads: a quote counts only at the start of a cell, and what follows the closing one is kept. */
const cellsOf = (csv, separator) =>
  [...csv.matchAll(new RegExp(`(?:"((?:[^"]|"")*)"?)?([^${separator}\\r\\n]*)`, 'g'))].map(
    ([, quoted = '', rest]) => quoted + rest,
  );

test('a CSV has a BOM, the header, CRLF, and times in UTC', () => {
  expect(csvOf(LINES, { defanged: false }).split('\r\n')).toEqual([
    '\ufeffindicator,type,verdict,reason,labels,checked_at,count,sources,note,findings,network,country,registered_at,link',
    'example.com:443,domain,Malicious,Phishing,"a, b",2031-01-30T09:05:07.000Z,2,example.org,"Say ""no""",,,,,',
    '192.0.2.1,ipv4,Not checked,,,,1,,,,,,,',
    '',
  ]);
});

test('a defanged CSV defangs the other cells too', () =>
  expect(rowsOf(LINES, true)[0]).toMatchObject({ indicator: 'example[.]com:443', sources: 'example[.]org' }));

test.each([
  ['=1+1', "'=1+1"],
  ['  @A1', "'  @A1"],
  ['＝1', "'＝1"],
  ['-1\nmore', "'-1\nmore"],
  ['a\n+1', "a\n'+1"],
  ['a;=1', "a;'=1"],
  ['a;"=1', 'a;\'"=1'],
  ['1+1; a-b', '1+1; a-b'],
])('the note %j is written as %j', (note, cell) => expect(rowsOf([{ ...LINES[0], note }])[0].note).toBe(cell));

test('a note is cut before it would spill into another cell', () =>
  expect(rowsOf([{ ...LINES[0], note: 'a'.repeat(40_000) }])[0].note.length).toBeLessThan(32_767));

test.each(['1'.repeat(32), `123e${'4'.repeat(36)}`])('the hash %s is kept from becoming a number', (hash) =>
  expect(rowsOf([lineOf(hash)])[0].indicator).toBe(`[${hash}]`),
);

test('no cell is a formula whatever the file is split on, and every indicator reads back', () => {
  const isSafe = (lines, defanged) => {
    const csv = csvOf(lines, { defanged }).slice(1);
    const cells = [...cellsOf(csv, ','), ...cellsOf(csv, ';'), ...cellsOf(csv, '\\t'), ...csv.split(/[;\r\n]/)];
    expect(cells.filter((cell) => /^\s*[=+\-@＝＋]/.test(cell))).toEqual([]);
    const read = rowsOf(lines, defanged).flatMap(({ indicator }) => readIndicators(indicator));
    expect(read).toEqual(lines.map(({ indicator }) => indicator));
  };
  fc.assert(fc.property(hostileLines(realIndicator), fc.boolean(), isSafe), QUICK);
});

test('JSON has every key in every row, with null for what is missing', () => {
  const { indicators, ...head } = JSON.parse(jsonOf(LINES, { name: 'Case 12', now: NOW }));
  expect(head).toEqual({
    format: 'ioc-loupe-list',
    version: 1,
    name: 'Case 12',
    exported_at: '2031-01-31T12:00:00.000Z',
  });
  expect(indicators[0]).toMatchObject({ indicator: 'example.com:443', checked_at: '2031-01-30T09:05:07.000Z' });
  expect(indicators[1]).toEqual({
    indicator: '192.0.2.1',
    type: 'ipv4',
    verdict: 'Not checked',
    reason: '',
    labels: [],
    checked_at: null,
    count: 1,
    sources: [],
    note: null,
    findings: [],
    network: null,
    country: null,
    registered_at: null,
    link: null,
  });
});

test('an empty list is still a valid file', () => {
  expect(JSON.parse(jsonOf([], { name: '', now: NOW })).indicators).toEqual([]);
  expect(rowsOf([])).toEqual([]);
});
