import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { notesCsv } from '@/lib/features/team/export';
import { readNotesFile } from '@/lib/sources/team/read-csv';

const NOW = Date.UTC(2031, 2, 20);
const read = (text) => readNotesFile(text, 'own', [], NOW);

const ROWS = [
  ['indicator', 'verdict', 'note', 'ticket', 'author', 'expires', 'date'],
  ['app.example.com', 'cleared', 'Our vendor', 'INC-1', 'Night shift', '2031-05-14', '2031-03-02'],
  ['198.51.100.0/24', 'malicious', '', '', '', '', '2031-01-13'],
];
const written = (delimiter = ',', cell = (text) => text, rows = ROWS) =>
  rows.map((row) => `${row.map(cell).join(delimiter)}\n`).join('');
const CLEAN = written();
const dated = (form) => CLEAN.replaceAll(/(\d{4})-0?(\d+)-0?(\d+)/g, form);

test('a clean file gives its notes', () => {
  expect(read(CLEAN)).toMatchObject({
    remarks: [],
    notes: [
      { subject: 'app.example.com', verdict: 'cleared', ticket: 'INC-1', expires: Date.UTC(2031, 4, 14) },
      { subject: '198.51.100.0/24', verdict: 'malicious', expires: undefined, date: Date.UTC(2031, 0, 13) },
    ],
  });
});

test.each([
  ['semicolons and a hint', `sep=;\r\n${written(';')}`],
  ['a Markdown fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`],
  ['tabs', written('\t')],
  ['a byte order mark and Windows line ends', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['quotes and spaces', written(', ', (text) => `"${text}"`)],
  ['a title and empty rows', `Team notes,,\n\n${CLEAN.replaceAll('\n', '\n,,,,,,\n')}`],
  ['capitals', CLEAN.replace(/^.*/, (line) => line.toUpperCase()).replace('cleared', 'Cleared ')],
  [
    'another order and more columns',
    written(
      ',',
      undefined,
      ROWS.map((row) => ['x', ...row.toReversed()]),
    ),
  ],
  ['defanged values', CLEAN.replace('app.example.com', 'APP.example[.]com')],
  ['American dates', dated('$2/$3/$1')],
  ['British dates', dated('$3/$2/$1')],
  ['German dates', dated('$3.$2.$1 00:00')],
  ['Chinese dates', dated('$1/$2/$3')],
])('a file with %s reads the same', (_, text) => expect(read(text)).toEqual(read(CLEAN)));

test('only the indicator is required', () => {
  expect(read('indicator\nhttps://example.com/a,b').notes).toMatchObject([
    { subject: 'https://example.com/a,b', verdict: undefined, date: NOW },
  ]);
  expect(() => read('host,note\nexample.com,x')).toThrow('no column named “indicator”');
});

test('a bad row is named and costs no other', () => {
  const rows = ['co.uk,cleared,', 'a.example.com,fine,', 'b.example.com,cleared,soon', 'ann@example.com,cleared,'];
  const { notes, remarks } = read(`indicator,verdict,expires\n${rows.join('\n')}\nc.example.com,,\n`);
  expect(notes).toMatchObject([{ subject: 'c.example.com' }]);
  expect(remarks).toEqual(
    [/^Row 2.*public suffix/, /^Row 3.*“fine”/, /^Row 4.*“soon”/, /^Row 5/].map((words) =>
      expect.stringMatching(words),
    ),
  );
});

test('a date in doubt never keeps a value cleared for longer', () => {
  const { notes, remarks } = read('indicator,verdict,expires,date\na.example.com,cleared,04/11/2031,2099-01-01\n');
  expect(notes).toMatchObject([{ expires: Date.UTC(2031, 3, 11), date: NOW }]);
  expect(remarks).toEqual([expect.stringContaining('day first or month first')]);
});

test('any exported notes read back the same, and no cell is a formula', () => {
  const pieces = fc.constantFrom('=', '+', '-', '@', '"', ',', ';', '\n', 'é', '中', 'SUM(A1)', 'a b', '#');
  const text = fc.array(pieces, { maxLength: 6 }).map((parts) => parts.join('').trim());
  const note = fc.record({
    subject: fc.constantFrom('a.example.com', '192.0.2.1:443', '2001:db8::/48', 'https://example.com/a?b=1,2;c'),
    verdict: fc.constantFrom('malicious', 'cleared', undefined),
    text,
    ticket: text,
    author: text,
    expires: fc.integer({ min: NOW, max: 2 * NOW }),
    date: fc.integer({ min: 0, max: NOW }),
  });
  const property = fc.property(note, (each) => {
    const csv = notesCsv([each]);
    expect(read(csv).notes).toMatchObject([each]);
    expect(csv).not.toMatch(/^"?[=+@-]/m);
  });
  fc.assert(property, { seed: 23, numRuns: 300 });
});
