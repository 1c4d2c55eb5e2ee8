import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvOf, jsonOf } from '@/lib/features/lists/export/files';
import { workbookOf } from '@/lib/features/lists/export/workbook';
import { takeFile } from '@/lib/features/lists/intake';
import { keyOf } from '@/lib/intel/indicator';
import { NOW, QUICK, hostileLines, realIndicator } from './lines.js';

const byKey = (rows) => new Map(rows.map(({ indicator }) => [keyOf(indicator), indicator]));

test.each([
  ['a CSV', 'list.csv', (lines) => csvOf(lines, { defanged: false })],
  ['a defanged CSV', 'list.csv', (lines) => csvOf(lines, { defanged: true })],
  ['a workbook', 'list.xlsx', (lines) => workbookOf(lines, { defanged: false })],
  ['a JSON file', 'list.json', (lines) => jsonOf(lines, { name: 'From example.net', now: NOW })],
])('%s is taken in again as the same indicators, and none from its notes', async (_, name, write) => {
  const readsBack = async (lines) => {
    const { entries } = await takeFile(new File([await write(lines)], name));
    expect(byKey(entries)).toEqual(byKey(lines));
  };
  await fc.assert(fc.asyncProperty(hostileLines(realIndicator), readsBack), QUICK);
});

test.each([
  [
    'moved columns',
    'note,verdict,indicator,type,reason,labels,checked_at\n"a, b.example.org",Not sent,wiki.example.com,domain,,,',
  ],
  [
    'other spellings',
    'Indicator; Type; Verdict; Reason; Labels; Checked At; Note\nwiki.example.com;domain;Not sent;;;;a, b.example.org',
  ],
  [
    'spaces',
    'indicator, type, verdict, reason, labels, checked_at, note\nwiki.example.com, domain, Not sent, , , , "a, b.example.org"',
  ],
])('a CSV that was saved again with %s keeps its note, and what its author withheld', async (_, text) => {
  const { entries } = await takeFile(new File([text], 'list.csv'));
  expect(entries).toMatchObject([
    { indicator: { value: 'wiki.example.com' }, note: 'a, b.example.org', wasWithheld: true },
  ]);
});
