import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { blockListOf } from '@/lib/features/lists/export/block-list';
import { mispOf } from '@/lib/features/lists/export/misp';
import { workbookOf } from '@/lib/features/lists/export/workbook';
import { EVERY_TYPE, KEEP_NONE, MD5, NOW, lineOf } from './lines.js';

test('a block list has the malicious values, and never an internal value or a shared host', () => {
  const badHost = { hostVerdict: 'malicious' };
  const lines = [
    lineOf('192.0.2.1:443', 'malicious', { sharedService: 'hosting' }),
    lineOf('https://evil.pages.dev/a?victim=1', 'badHost', badHost),
    lineOf('https://example.net/a.exe#x'),
    lineOf('192.0.2.2', 'suspicious'),
    lineOf(MD5),
    ...['10.0.0.1', 'vpn.example.org', 'http://10.0.0.1/a', 'https://example.net/?to=amy@example.org'].map((value) =>
      lineOf(value),
    ),
    ...['pages.dev', 'gmail.com', 'https://bit.ly/a'].map((value) => lineOf(value)),
    lineOf('192.0.2.3', 'malicious', { sharedService: 'cdn' }),
  ];
  expect(blockListOf(lines, { ownDomains: ['example.org'], ownNetworks: [] })).toEqual({
    text: '192.0.2.1\nevil.pages.dev\nhttps://example.net/a.exe\n',
    count: 3,
    leftOut: 'Left out: 1 row not malicious, 4 rows internal, 4 rows on a shared host, 1 row with no address to block.',
  });
});

test('a MISP event is not shared or published, and flags only what is itself malicious', () => {
  const more = [
    lineOf('192.0.2.2', 'inbound'),
    lineOf('example.net:80', 'suspicious'),
    lineOf('gmail.com'),
    lineOf('10.0.0.1', 'internal'),
  ];
  const { Event } = JSON.parse(
    mispOf([...EVERY_TYPE.slice(0, 5), ...more], { name: 'Case 12', now: NOW, keep: KEEP_NONE }),
  );
  expect(Event).toMatchObject({ info: 'Case 12', date: '2031-01-31', distribution: '0', published: false });
  expect(Event.Attribute.map(({ type, value, to_ids }) => [type, value, to_ids])).toEqual([
    ['ip-dst', '192.0.2.1', true],
    ['ip-dst|port', '2001:db8::1|8443', true],
    ['domain', 'example.com', true],
    ['url', 'https://example.org/a?b=1', true],
    ['md5', MD5, true],
    ['ip-src', '192.0.2.2', true],
    ['hostname|port', 'example.net|80', false],
    ['domain', 'gmail.com', false],
  ]);
});

test(
  'LibreOffice with German settings opens a workbook with every value unchanged',
  { timeout: 120_000 },
  async ({ skip }) => {
    skip(spawnSync('soffice', ['--version']).status !== 0, 'skipped: LibreOffice is not installed');
    const values = [
      '192.168.100.200',
      '1.2.3.4',
      '1'.repeat(32),
      `123e${'4'.repeat(28)}`,
      '2001:db8::1',
      'https://example.com/?a=1;=2&b=_x0041_',
    ];
    const notes = ['=1+1', '1.234', '01.02.2031', 'Größe <&> "x"\nmehr', '-5', ' 007 '];
    const folder = mkdtempSync(join(tmpdir(), 'loupe-workbook-'));
    try {
      const workbook = await workbookOf(
        values.map((value, at) => lineOf(value, 'malicious', { note: notes[at] })),
        { defanged: false },
      );
      writeFileSync(join(folder, 'list.xlsx'), new Uint8Array(await workbook.arrayBuffer()));
      const setting =
        '<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale"><value>de-DE</value></prop></item>';
      mkdirSync(join(folder, 'user'));
      writeFileSync(
        join(folder, 'user', 'registrymodifications.xcu'),
        `<oor:items xmlns:oor="http://openoffice.org/2001/registry">${setting}</oor:items>`,
      );
      // The same value in a CSV shows that the German settings are in force.
      writeFileSync(join(folder, 'plain.csv'), `${values[0]}\n`);
      const options = [
        `-env:UserInstallation=${pathToFileURL(folder)}`,
        '--headless',
        '--convert-to',
        'csv:Text - txt - csv (StarCalc):44,34,76',
        '--outdir',
        'out',
      ];
      execFileSync('soffice', [...options, 'list.xlsx', 'plain.csv'], { cwd: folder });

      const read = (name) => readFileSync(join(folder, 'out', name), 'utf8');
      expect(read('plain.csv')).not.toContain(values[0]);
      const { data } = Papa.parse(read('list.csv'), { header: true, skipEmptyLines: true });
      expect(data.map(({ indicator, note }) => [indicator, note])).toEqual(
        values.map((value, at) => [value, notes[at]]),
      );
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
);
