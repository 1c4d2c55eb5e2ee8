import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { paragraph, relationships, wordOf, workbookOf } from '../../support/make-documents.js';
import { fromFile, takeSaved, valuesOf } from '../intake/taken.js';

const SEEDED = { seed: 1, numRuns: 60 };
const value = fc.constantFrom(
  '192.0.2.1',
  'cdn.example.com',
  'https://example.net/a?b=1&c=2,3',
  'ab12'.repeat(16),
  'CVE-2031-1044',
  '2001:db8::1',
);
const placesIn = ({ entries }) => entries.map(({ indicator, sources }) => `${indicator.value} in ${sources}`);

test('a workbook gives every value of every sheet, wherever it stands', async () => {
  const sheet = fc.array(
    fc.array(fc.oneof(value, fc.constantFrom('', 'Note', 'a "quoted" <word>', 'two\nlines', 'a\tb')), { maxLength: 4 }),
    { maxLength: 5 },
  );
  const property = fc.asyncProperty(sheet, sheet, async (first, second) => {
    const expected = new Set([...first, ...second].flat().filter((cell) => /[.\d]/.test(cell)));
    expect(new Set(await fromFile(workbookOf({ first, second }), 'a.xlsx'))).toEqual(expected);
  });
  await fc.assert(property, SEEDED);
});

test('a workbook gives its links and comments, and its columns keep their meaning', async () => {
  const bytes = workbookOf(
    {
      Logins: [
        ['Sign-ins in March'],
        ['User', 'Version', 'Domain'],
        ['jun.li', '4.2.1.3', 'velmora.one'],
        ['', '', 'quenbrook.zip'],
      ],
      Links: [
        [
          { xml: 't="str"><f>HYPERLINK("https://example.com/f","open")</f><v>open</v>' },
          { xml: 't="inlineStr"><is><t>192.0.2.1_x000D_</t></is>' },
        ],
      ],
    },
    {
      'xl/worksheets/_rels/sheet1.xml.rels': relationships([
        ['hyperlink', 'https://example.net/h'],
        ['comments', '../comments1.xml'],
      ]),
      'xl/comments1.xml': '<comments><comment><text><t>Also 192.0.2.2</t></text></comment></comments>',
    },
  );
  expect(placesIn(await takeSaved(bytes, 'a.xlsx'))).toEqual([
    'velmora.one in a.xlsx › sheet Logins',
    'quenbrook.zip in a.xlsx › sheet Logins',
    ...['192.0.2.1', 'https://example.com/f', 'https://example.net/h', '192.0.2.2'].map(
      (each) => `${each} in a.xlsx › sheet Links`,
    ),
  ]);
});

test('a damaged sheet costs only itself, and an address that became a number is pointed out', async () => {
  const bytes = workbookOf(
    { Cut: [], Whole: [['192.0.2.1'], [{ xml: 's="0"><v>203000113007</v>' }]] },
    {
      'xl/worksheets/sheet0.xml': '<worksheet><sheetData><row><c t="str"><v>198.51.100.1',
      'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="3"/></cellXfs></styleSheet>',
    },
  );
  const intake = await takeSaved(bytes, 'a.xlsx');
  expect(valuesOf(intake)).toEqual(['192.0.2.1']);
  expect(intake.remarks).toEqual([
    'a.xlsx › sheet Cut is damaged, and was not read.',
    expect.stringContaining('without their dots'),
  ]);
});

test('a file that unpacks past the limit is refused before it is unpacked', async () => {
  const bytes = Buffer.from(workbookOf({ A: [['192.0.2.1']] }));
  bytes.writeUInt32LE(201 * 1024 * 1024, bytes.indexOf('PK\x01\x02') + 24);
  await expect(fromFile(bytes, 'a.xlsx')).rejects.toThrow('a.xlsx is over the limit of 200 MB when unpacked');
});

test('a workbook with a changed byte gives its values or says that it is damaged', async () => {
  const bytes = workbookOf({ A: [['192.0.2.1'], ['example.com']] });
  const property = fc.asyncProperty(
    fc.integer({ min: 4, max: bytes.length - 1 }),
    fc.integer({ min: 1, max: 255 }),
    async (at, change) => {
      const changed = Buffer.from(bytes);
      changed[at] ^= change;
      const intake = await takeSaved(changed, 'a.xlsx').catch(({ message }) => ({ entries: [], remarks: [message] }));
      if (intake.entries.length) expect(valuesOf(intake)).toEqual(['192.0.2.1', 'example.com']);
      else expect(intake.remarks.join()).toMatch(/damaged|limit|password/);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('Word can split a value into runs at any place', async () => {
  const property = fc.asyncProperty(value, fc.nat(70), fc.boolean(), async (written, at, isInTable) => {
    const text = paragraph('See ', written.slice(0, at), written.slice(at), ' now');
    const body = isInTable
      ? `<w:tbl><w:tr><w:tc>${text}</w:tc><w:tc>${paragraph('x')}</w:tc></w:tr></w:tbl>`
      : text + paragraph('x');
    expect(await fromFile(wordOf(body), 'a.docx')).toEqual([written]);
  });
  await fc.assert(property, SEEDED);
});

test('a Word document gives its fields, notes and external references, and not its deleted text', async () => {
  const body = `<w:p><w:r><w:t>cdn</w:t><w:noBreakHyphen/><w:t>1.exam</w:t><w:softHyphen/></w:r><w:del><w:r><w:t>xx</w:t></w:r></w:del><w:r><w:t>ple.com</w:t></w:r></w:p>
    <w:p><w:fldChar/><w:instrText> HYPERLINK "https://exam</w:instrText><w:instrText>ple.net/f" </w:instrText><w:fldChar/></w:p>`;
  const bytes = wordOf(body, {
    'word/footnotes.xml': `<w:footnotes>${paragraph('192.0.2.1')}</w:footnotes>`,
    'word/_rels/settings.xml.rels': relationships([
      ['attachedTemplate', 'https://example.org/t.dotm'],
      ['oleObject', 'mhtml:http://example.org/w.html!x-usc:http://example.org/w.html'],
      ['image', 'file://203.0.113.7/share/a.png'],
      ['attachedTemplate', 'file:///C:\\Users\\jun.li\\Normal.dotm'],
    ]),
  });
  expect(placesIn(await takeSaved(bytes, 'a.docx'))).toEqual([
    'cdn-1.example.com in a.docx',
    'https://example.net/f in a.docx',
    '192.0.2.1 in a.docx › footnote',
    ...['https://example.org/t.dotm', 'http://example.org/w.html', '203.0.113.7'].map(
      (each) => `${each} in a.docx › external reference`,
    ),
  ]);
});
