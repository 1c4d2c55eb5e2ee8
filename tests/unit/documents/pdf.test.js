import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { documentNamed } from '../../support/documents.js';
import { linesAt, pdfOf } from '../../support/make-documents.js';
import { fromFile, takeSaved, valuesOf } from '../intake/taken.js';

const A = 'ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb';
const B = '3e23e8160039594a33894f6564e1b1348bbd7a0088d42c4acb73eeaed59c009d';
const QR_CODE = documentNamed('code.png');
const wrap = (text, width) => text.match(new RegExp(`.{1,${width}}`, 'g'));
const take = async (...pages) => takeSaved(await pdfOf(pages), 'report.pdf');
const valuesOn = async (texts, links) => valuesOf(await take({ texts, links }));

/** A table of values and a second column, drawn cell by cell or line by line. */
function table(values, width, { padding = 5, isByLine = false } = {}) {
  let top = 750;
  const texts = values.flatMap((value) => {
    const lines = wrap(value, width);
    const row = [...linesAt(lines, 50, top), ['Loader', 58 + 6 * width, top]];
    top -= 12 * lines.length + padding;
    return row;
  });
  return isByLine ? texts.toSorted((a, b) => b[2] - a[2]) : texts;
}

describe('a value that is wrapped', () => {
  test('in a table cell is read whole, at any width', async () => {
    const hex = (length) =>
      fc
        .string({ unit: fc.constantFrom(...'0123456789abcdef'), minLength: length - 2, maxLength: length - 2 })
        .map((digits) => `1${digits}f`);
    const value = fc.oneof(
      hex(64),
      hex(40),
      hex(32),
      fc.constantFrom(
        'https://login.example.net/owa/auth/logon.aspx?id=77&to=a1',
        'update-check.cdn-static.example.com',
        'http://203.0.113.7:8080/files/stage2.bin',
        '198.51.100.9',
        'example.org',
      ),
    );
    const inputs = [
      fc.uniqueArray(value, { minLength: 1, maxLength: 5 }),
      fc.integer({ min: 16, max: 66 }),
      fc.record({ padding: fc.constantFrom(0, 5), isByLine: fc.boolean() }),
    ];
    await fc.assert(
      fc.asyncProperty(...inputs, async (values, width, style) => {
        expect(await valuesOn(table(values, width, style))).toEqual(values);
      }),
      { seed: 1, numRuns: Number(process.env.PDF_RUNS ?? 150) },
    );
  });

  test('is not made of two whole values in a list', async () => {
    const list = [
      A.slice(0, 32),
      B.slice(0, 32),
      'https://example.com/a/long/path/that/is/the/widest/of/them',
      'example.net',
      'cdn.example.org',
      '192.0.2.1',
      '192.0.2.22',
    ];
    expect(await valuesOn(linesAt([...list, 'phishing']))).toEqual(list);
    expect(await valuesOn(linesAt(['Domain', 'example.com', 'https://example.com/login', 'phishing']))).toEqual([
      'example.com',
      'https://example.com/login',
    ]);
  });

  test('is told from two MD5s by its heading', async () => {
    expect(await valuesOn(linesAt(['SHA-256', ...wrap(A + B, 32)]))).toEqual([A, B]);
    expect(await valuesOn(linesAt(['MD5', ...wrap(A, 32)]))).toEqual(wrap(A, 32));
  });

  test('in a sentence is read whole', async () => {
    const fill = (end) => `${'word '.repeat(20).slice(0, 83 - end.length)} ${end}`;
    const lines = [
      fill('hxxps://cdn[.]'),
      `example[.]org/a.bin ${fill('update-').slice(20)}`,
      `check.example.com ${fill('https://example.net/files/').slice(18)}`,
      `b2.exe ${fill('example.com.').slice(7)}`,
      `net ${fill(A.slice(0, 20)).slice(4)}`.replace('net', 'The'),
      `${A.slice(20)} is the loader.`,
    ];
    expect(await valuesOn(linesAt(lines))).toEqual([
      'https://cdn.example.org/a.bin',
      'update-check.example.com',
      'https://example.net/files/b2.exe',
      'example.com',
      A,
    ]);
  });

  test('is completed by the link that covers it', async () => {
    const url = 'https://example.com/reports/summary';
    expect(await valuesOn(linesAt(['See https://example.com/reports/sum', 'mary for more']), [url])).toEqual([url]);
  });

  test('over a page break is read whole', async () => {
    const intake = await take(
      {
        texts: [
          [A.slice(0, 40), 50, 60],
          ['Page 1', 50, 20],
        ],
      },
      { texts: linesAt([A.slice(40), B]) },
    );
    expect(valuesOf(intake)).toEqual([A, B]);
  });
});

test('two columns are read one after the other', async () => {
  expect(
    await valuesOn([...linesAt(['a 192.0.2.1', 'b 192.0.2.2']), ...linesAt(['c 192.0.2.3', 'd 192.0.2.4'], 320)]),
  ).toEqual([1, 2, 3, 4].map((last) => `192.0.2.${last}`));
});

test('each row says its page, and references start unticked', async () => {
  const bytes = await pdfOf(
    [
      { texts: linesAt(['It calls relay[.]example.net']), links: ['https://blog.example.org/post'] },
      {
        texts: linesAt(['References', '[1] https://example.org/paper', 'Indicators', 'https://example.com/a']),
        pictures: [QR_CODE.bytes],
      },
    ],
    { 'iocs.txt': Buffer.from('192.0.2.1') },
  );
  const { entries } = await takeSaved(bytes, 'a.pdf');
  expect(entries.map(({ indicator, sources, isLinkOnly }) => [indicator.value, ...sources, !isLinkOnly])).toEqual([
    ['relay.example.net', 'a.pdf › page 1', true],
    ['https://blog.example.org/post', 'a.pdf › page 1', false],
    ['https://example.org/paper', 'a.pdf › page 2', false],
    ['https://example.com/a', 'a.pdf › page 2', true],
    [QR_CODE.has[0], 'a.pdf › QR code on page 2', true],
    ['192.0.2.1', 'a.pdf › iocs.txt', true],
  ]);
});

test('the only link of a lure stays ticked', async () => {
  const { entries } = await take({ texts: linesAt(['View invoice']), links: ['https://example.com/pay'] });
  expect(entries).toEqual([
    { indicator: { type: 'url', value: 'https://example.com/pay' }, count: 1, sources: ['report.pdf › page 1'] },
  ]);
});

test('a scan says that it has no text', async () => {
  expect((await take({ pictures: [QR_CODE.bytes] })).remarks).toEqual([
    expect.stringMatching(/^report.pdf has no text\. It may be a scan/),
  ]);
  expect((await take({ texts: linesAt(['Title']) }, {}, {})).remarks).toEqual([
    expect.stringContaining('no text on pages 2 to 3'),
  ]);
});

test('a password, a cut and too many pages are each named', async () => {
  const { bytes } = documentNamed('advisory.pdf');
  const lock = `/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${'ab'.repeat(32)}>/U<${'cd'.repeat(32)}>>>/Root`;
  await expect(
    fromFile(Buffer.from(bytes.toString('latin1').replace('/Root', lock), 'latin1'), 'a.pdf'),
  ).rejects.toThrow('a.pdf is protected by a password');
  await expect(fromFile(bytes.subarray(0, 3000), 'a.pdf')).rejects.toThrow('a.pdf is a damaged or incomplete PDF');
  await expect(fromFile(await pdfOf(Array.from({ length: 2001 }, () => ({}))), 'a.pdf')).rejects.toThrow(
    'limit of 2,000 pages',
  );
});
