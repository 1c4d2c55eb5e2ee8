import { describe, expect, it } from 'vitest';
import { MOST_BYTES, MOST_ENTRIES } from '@/lib/features/lists/entry';
import { takeFile, takeText } from '@/lib/features/lists/intake';
import { fromFile, fromText, takeSaved, utf16, valuesOf } from './taken.js';

const LIST = ['dc01.corp', 'example.zip', 'https://example.com/a.php,b', 'https://example.com/c;d.', '192.0.2.1:443'];

describe('a list', () => {
  it.each([
    ['alone', LIST.join('\n')],
    ['under a header', `Indicators, March\n${LIST.join('\n')}`],
    ['under a dotted field name', `destination.domain\n${LIST.join('\n')}`],
    ['among comments', `# blocked,today\n${LIST.join(' # why\n// more\n')}`],
    ['with bullets', `- ${LIST.join('\n- ')}`],
    ['in quotes', `"${LIST.join('"\n"')}"`],
    ['as PowerShell saves it', utf16(`\ufeff${LIST.join('  \r\n')}`)],
  ])('is taken at its word %s', async (_, content) => expect(await fromFile(content, 'list.txt')).toEqual(LIST));

  it('never joins neighbouring lines', async () => {
    expect(await fromText('https://example.com/a\nnotes\nexample.\ncom')).toEqual(['https://example.com/a']);
  });

  it('is no table just because each URL holds a comma', async () => {
    const urls = ['https://example.com/?a=1,2', 'https://example.com/b,c'];
    expect(await fromText(urls.join('\n'))).toEqual(urls);
  });

  it('may stand on one line', async () => {
    expect(await fromText('dc01.corp, example.zip')).toEqual(['dc01.corp', 'example.zip']);
    expect(await fromText('https://example.com/a,192.0.2.1')).toEqual(['https://example.com/a', '192.0.2.1']);
  });

  it('merges duplicates in order of first sight, without credentials', async () => {
    const { entries } = await takeText('https://amy:pw@example.com/\n192.0.2.1\nhxxps://example[.]com/', 'Pasted');
    expect(entries).toEqual([
      { indicator: { type: 'url', value: 'https://example.com/' }, count: 2, sources: ['Pasted'] },
      { indicator: { type: 'ipv4', value: '192.0.2.1' }, count: 1, sources: ['Pasted'] },
    ]);
  });
});

describe('logs and prose', () => {
  it('keep the commas of their URLs', async () => {
    const log = '2031-01-02 10:00:00,123 GET https://example.com/?a=1,2 ok\n'.repeat(3);
    expect(await fromText(log)).toEqual(['https://example.com/?a=1,2']);
    expect(await fromText('Hello, team\nsee https://example.com/?a=1,2 now\nThanks, Amy')).toEqual([
      'https://example.com/?a=1,2',
    ]);
  });

  it('are judged by the words around a value', async () => {
    expect(await fromText('It beacons to example.cc and runs setup.py, version 192.0.2.1')).toEqual(['example.cc']);
  });

  it('keep their cues when the spaces are no-break ones', async () => {
    expect(await fromText('It\u00a0beacons\u00a0to\u00a0example.cc')).toEqual(['example.cc']);
  });

  it('lend no full stop or markup to a URL that was wrapped onto a line of its own', async () => {
    const text = 'The paper is at\nhttps://example.com/a.pdf.\n\nhttps://example.com/b[our\nblog]';
    expect(await fromText(text)).toEqual(['https://example.com/a.pdf', 'https://example.com/b']);
  });

  it('leave out values that are cut short, and count them', async () => {
    const cut = await takeText('https://example.com/lo…\n192.0.2.1…\n192.0.2.9\n'.repeat(500), 'Pasted');
    expect(valuesOf(cut)).toEqual(['192.0.2.9']);
    expect(cut.remarks).toEqual([expect.stringContaining('1,000 values were cut short')]);
  });

  it('lose nothing in one very long line', async () => {
    const { entries } = await takeText('saw example.com at 192.0.2.1 '.repeat(30_000), 'Pasted');
    expect(entries.map(({ count }) => count)).toEqual([30_000, 30_000]);
  });
});

describe('what cannot be taken in', () => {
  const bytes = (text) => Buffer.from(text, 'latin1');
  const compound = (stream) => Buffer.concat([bytes('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1'), utf16(stream)]);

  it.each([
    ['an xlsx workbook', bytes('PK\x03\x04\0\0xl/workbook.xml'), /workbook.*CSV/],
    ['an ods workbook', bytes('PK\x03\x04mimetypeapplication/vnd.oasis.opendocument.spreadsheet'), /workbook/],
    ['an xls workbook', compound('Workbook'), /workbook/],
    ['a Word file', bytes('PK\x03\x04\0\0word/document.xml'), /Word.*Copy/],
    ['an Outlook message', compound('__substg1.0_0037'), /Outlook.*\.eml/],
    ['a PDF', bytes('%PDF-1.7\n192.0.2.1'), /PDF.*Copy/],
    ['a ZIP', bytes('PK\x03\x04\0\0a.txt'), /ZIP.*Unpack/],
    ['a gzip', bytes('\x1f\x8b\x08\0'), /gzip/],
    ['a 7z', bytes('7z\xbc\xaf\x27\x1c'), /7z/],
    ['a RAR', bytes('Rar!\x1a\x07'), /RAR/],
    ['an image', bytes('\x89PNG\r\n'), /image/],
    ['an executable', bytes('MZ\x90\0'), /executable.*Files/],
    ['an event log', bytes('ElfFile\0'), /event log/],
    ['a capture', bytes('\xd4\xc3\xb2\xa1'), /packet capture/],
    ['any other binary', Uint8Array.from({ length: 999 }, (_, at) => at * 7), /binary/],
    ['an empty file', '\ufeff\r\n', /empty/],
  ])('names %s by its content and says what to do', async (_, content, message) => {
    await expect(takeSaved(content, 'list.txt')).rejects.toThrow(new RegExp(`^list\\.txt is .*${message.source}`));
  });

  it('does not include text that begins like a signature', async () => {
    expect(await fromFile('MZ.example.com')).toEqual(['mz.example.com']);
  });

  it('includes a file over the limit, which is not read', async () => {
    await expect(takeFile({ name: 'big.log', size: MOST_BYTES + 1 })).rejects.toThrow(/big\.log.*50 MB/);
    await expect(takeText('a'.repeat(MOST_BYTES + 1), 'Pasted')).rejects.toThrow('50 MB');
  });

  it('includes one distinct indicator too many', async () => {
    const list = Array.from({ length: MOST_ENTRIES }, (_, at) => `h${at}.example.com`).join('\n');
    expect(await fromText(list)).toHaveLength(MOST_ENTRIES);
    await expect(fromText(`${list}\nexample.org`)).rejects.toThrow('100,000');
  });
});
