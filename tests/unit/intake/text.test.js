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
    ['a damaged workbook', bytes('PK\x03\x04\0\0xl/workbook.xml'), /damaged.*workbook/],
    ['an ods workbook', bytes('PK\x03\x04mimetypeapplication/vnd.oasis.opendocument.spreadsheet'), /workbook/],
    ['an xls workbook', compound('Workbook'), /workbook/],
    ['a damaged Word file', bytes('PK\x03\x04\0\0word/document.xml'), /damaged.*Word/],
    ['a damaged Outlook message', compound('__substg1.0_0037'), /damaged.*Outlook/],
    ['a damaged PDF', bytes('%PDF-1.7\n192.0.2.1'), /damaged.*PDF/],
    ['a ZIP', bytes('PK\x03\x04\0\0a.txt'), /ZIP.*Unpack/],
    ['a gzip', bytes('\x1f\x8b\x08\0'), /gzip/],
    ['a 7z', bytes('7z\xbc\xaf\x27\x1c'), /7z/],
    ['a RAR', bytes('Rar!\x1a\x07'), /RAR/],
    ['a damaged picture', bytes('\x89PNG\r\n'), /damaged.*picture/],
    ['a workbook with a password', compound('EncryptedPackage'), /password/],
    [
      'UTF-16 with other text added',
      Buffer.concat([utf16('\ufeff192.0.2.1\r\n'), bytes('example.com\r\n')]),
      /two encodings/,
    ],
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

describe('the bytes of a file', () => {
  const VALUES = ['192.0.2.1', 'example.com', 'example.net'];
  const latin = (text) => Buffer.from(text, 'latin1');

  it.each([
    ['UTF-16 with no mark', utf16('192.0.2.1\r\nexample.com\r\nexample.net')],
    ['big-endian UTF-16 with no mark', utf16('192.0.2.1\r\nexample.com\r\nexample.net').swap16()],
    ['UTF-16 added to ASCII', Buffer.concat([latin('192.0.2.1\r\n'), utf16('example.com\r\n'), latin('example.net')])],
    [
      'a second file with its mark',
      Buffer.concat([latin('192.0.2.1\r\n'), utf16('\ufeffexample.com\r\nexample.net\r\n')]),
    ],
    ['values between NULs', latin('192.0.2.1\0example.com\0example.net\0')],
    ['Windows-1252', latin('caf\xe9:\xa0192.0.2.1 \x93example.com\x94\xa0example.net, cut example.org/lo\x85')],
    ['UTF-8 after much ASCII', `${'# note\n'.repeat(9000)}192.0.2.1 “example.com” example.net example.org/lo…`],
    ['Chinese UTF-16', utf16('\ufeff上传的样本连接 192.0.2.1 以及 example.com\r\n马上封禁 example.net')],
  ])('give all values in %s', async (_, content) => expect(await fromFile(content, 'list.txt')).toEqual(VALUES));
});

describe('damaged and declared values', () => {
  const HASH = 'ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb';
  const [start, rest] = [HASH.slice(0, 40), HASH.slice(40)];

  it.each([
    [`${start}\n${rest}\n192.0.2.1`, [HASH, '192.0.2.1']],
    [`SHA256:\n${HASH.slice(0, 32)}\n${HASH.slice(32)}`, [HASH]],
    [`hash,note\n"${start}\n${rest}",x`, [HASH]],
    [`${rest}\n${start}`, []],
    [`core.py ${HASH}\n${HASH}, dropper.exe\n${HASH} example.com`, [HASH, 'example.com']],
    ['filename,patch.sh\ndomain,velmora.zip\nfilename,notes.it', ['velmora.zip']],
    ['value;kind\npatch.sh;filename\nvelmora.one;domain\nexample.com;domain', ['velmora.one', 'example.com']],
    ['[{"indicator":"patch.sh","type":"FilePath"},{"indicator":"velmora.sh","type":"domain"}]', ['velmora.sh']],
    ['{"user":{"name":"jun.li"},"UserId":"mira.kim","netflow.dst.io":1,"hosts":{"velmora.ru":2}}', ['velmora.ru']],
    ['<Event xmlns="http://schemas.example.com/event"><Data>192.0.2.1</Data></Event>', ['192.0.2.1']],
    ['Here it is:\n```json\n{"indicators": ["velmora.zip"]}\n```\nand example.com too', ['velmora.zip', 'example.com']],
  ])('%j gives %j', async (text, values) => expect(await fromText(text)).toEqual(values));

  it('says that a range did not stay one', async () => {
    const { remarks } = await takeText(
      '198.51.100.0/24\n192.0.2.1-192.0.2.9\n2001:db8::/32\n203.0.113.7/32\n203.0.113.8 - 3 hits',
      'Pasted',
    );
    expect(remarks).toEqual([expect.stringMatching(/^3 address ranges/)]);
  });

  it('takes no provider from a STIX mailbox, and no file from a certificate', async () => {
    const objects = [
      {
        type: 'indicator',
        pattern: `[x509-certificate:hashes.'SHA-256' = '${HASH}'] OR [email-message:from_ref.value = 'a@example.org'] OR [ipv4-addr:value = '198.51.100.0/24']`,
      },
      { hashes: { 'SHA-1': start }, id: 'x', type: 'x509-certificate' },
      { type: 'email-addr', value: 'b@example.net' },
      { type: 'file', name: 'a.sh', hashes: { MD5: HASH.slice(0, 32) } },
    ];
    const intake = await takeText(JSON.stringify({ type: 'bundle', objects }), 'Pasted');
    expect(valuesOf(intake)).toEqual(['198.51.100.0', HASH.slice(0, 32)]);
    expect(intake.remarks.join()).toMatch(/Certificates.*E-mail addresses.*1 address range/);
  });
});
