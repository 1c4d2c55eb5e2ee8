import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ticketOf } from '@/lib/features/lists/export/ticket';
import { readIndicators } from '@/lib/finder';
import { QUICK, STATES, hostileLines, hostileText, hostileUrl, lineOf } from './lines.js';

const ONE = lineOf('example.com', 'malicious', { reason: 'Phishing', note: 'Seen twice' });
const TWO = [lineOf('192.0.2.1', 'unchecked'), ONE];
const noteOf = (note, defanged = true) => ticketOf([{ ...ONE, note }], { defanged }).text.split('Note: ')[1];

test('one line is a compact entry', () => {
  const { markdown, text, html } = ticketOf([ONE], { defanged: true });
  expect(text).toBe(
    'Malicious: example[.]com\n  Reason: Phishing\n  Time of check: 2031-01-30 09:05 UTC\n  Note: Seen twice',
  );
  expect(markdown).toBe(
    '**Malicious** `example[.]com`\n\n- Reason: Phishing\n- Time of check: 2031-01-30 09:05 UTC\n- Note: Seen twice',
  );
  expect(html).not.toContain('<table');
});

test('several lines are a table under a tally that puts the worst first', () => {
  expect(ticketOf(TWO, { title: 'Case 12', defanged: false }).markdown.split('\n')).toEqual([
    '### Case 12',
    '',
    '2 indicators: 1 Malicious, 1 Not checked',
    '',
    '| Verdict | Indicator | Reason | Time of check | Note |',
    '| --- | --- | --- | --- | --- |',
    '| **Not checked** | `192.0.2.1` |  | Not checked |  |',
    '| **Malicious** | `example.com` | Phishing | 2031-01-30 09:05 UTC | Seen twice |',
  ]);
});

test('a line that was not sent says in every form that it was not checked', () => {
  const forms = Object.values(ticketOf([lineOf('10.0.0.1', 'internal')], { defanged: true }));
  for (const form of forms) expect(form).toContain('Not checked');
});

test('only a Benign without doubt is green', () => {
  const isGreen = (state) => ticketOf([lineOf('example.com', state)], { defanged: true }).html.includes('#146c38');
  expect(Object.keys(STATES).filter(isGreen)).toEqual(['benign']);
});

test.each([
  ['See https://a.example.com/x.', 'See hxxps://a[.]example[.]com/x.'],
  ['From amy@example.org, 192.0.2.1:80', 'From amy@example[.]org, 192[.]0[.]2[.]1:80'],
  ['Via 2001:db8::1 and [2001:db8::2]:80', 'Via 2001[:]db8[:][:]1 and [2001[:]db8[:][:]2]:80'],
  ['ip:2001:db8::1', 'ip:2001[:]db8[:][:]1'],
  ['smb://host and \\\\host\\share', 'smb[://]host and [\\\\]host\\share'],
  ['invoice.zip, пример.example', 'invoice[.]zip, пример[.]example'],
  ['hxxp://example[.]com and http[://]example[.]org', 'hxxp://example[.]com and http[://]example[.]org'],
  ['Score 9.8, e.g. at 12:30:45.', 'Score 9.8, e.g. at 12:30:45.'],
])('the note %j is defanged as %j', (note, defanged) => expect(noteOf(note)).toBe(defanged));

test('the title, the reason and the names inside a URL are defanged too', () => {
  const line = lineOf('https://example.com/?to=www.example.org&by=amy@example.net', 'malicious', {
    reason: 'On example.com',
  });
  const ticket = ticketOf([line], { title: 'Mail from example.org', defanged: true });
  for (const form of Object.values(ticket)) expect(form).not.toMatch(/example\.|http/);
  expect(readIndicators(/hxxp\S+/.exec(ticket.text)[0])).toEqual([line.indicator]);
});

test('characters that reorder text are shown, and line breaks become spaces', () =>
  expect(noteOf('a\u202eb\u001bc\r\nd', false)).toBe('a[U+202E]b[U+001B]c d'));

test('hostile text adds no row, cell, markup or hidden character', () => {
  const staysText = (lines, title, defanged) => {
    const ticket = ticketOf([ONE, ...lines], { title, defanged });
    for (const form of Object.values(ticket)) expect(form).not.toMatch(/[^\P{Cc}\n]|[\p{Bidi_Control}\u2028]/u);

    const bare = ticket.markdown
      .replace(/\\.|(?<=\*\* \| )`[^`|]*`(?= \|)/g, '')
      .replace(/\*\*[\w ()]+\*\*|^### /g, '');
    expect(bare).not.toMatch(/[\\`*_[\]<>&~#]/);
    const rows = bare.split('\n').filter((row) => row.includes('|'));
    expect(rows.map((row) => row.split('|').length)).toEqual(Array(lines.length + 3).fill(7));

    expect(ticket.html.match(/<tr>/g)).toHaveLength(lines.length + 2);
    const tags = /<\/?(?:p|strong|code|table|thead|tbody|tr|th|td)(?: style="[^"]*")?>|&#\d+;/g;
    expect(ticket.html.replace(tags, '')).not.toMatch(/[<>&"]/);
  };
  fc.assert(fc.property(hostileLines(hostileUrl), hostileText, fc.boolean(), staysText), QUICK);
});
