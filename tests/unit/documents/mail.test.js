import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { firstOutsideHop, warningSigns } from '@/lib/features/documents/mail/warning-signs';
import { documentNamed } from '../../support/documents.js';
import { mailOf } from '../../support/make-documents.js';
import { takeSaved, valuesOf } from '../intake/taken.js';

const OWN = { ownDomains: ['velmora-works.com'], ownNetworks: [] };
const FROM = 'From: a@example.com';
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const take = (...mail) => takeSaved(mailOf(...mail), 'a.eml');
const summaryOf = async (...mail) => (await take(...mail)).mails[0];

test('a reported mail names its warning signs, and each row says where it was found', async () => {
  const { mails, entries } = await takeSaved(documentNamed('reported.eml').bytes, 'r.eml');
  expect(warningSigns(mails[0], OWN)).toEqual([
    { kind: 'look-alike', where: 'from', host: 'velmora-w0rks.com', own: 'velmora-works.com' },
    { kind: 'display-name', shown: 'it@velmora-works.com' },
    { kind: 'reply-to', isOtherDomain: true },
    { kind: 'link-text', shown: 'portal.velmora-works.com', target: 'login.example.net' },
    { kind: 'qr-code', attachment: 'invoice.pdf' },
  ]);
  expect(Object.fromEntries(entries.map(({ indicator, sources }) => [indicator.value, sources]))).toMatchObject({
    'https://pay.example.net/i/412': ['r.eml › invoice.pdf › QR code'],
    'https://stage2.example.org/': ['r.eml › voicemail.html › base64'],
  });
});

test('an honest mail has no warning sign', async () => {
  const wrapped = `https://eur04.safelinks.protection.outlook.com/?url=${encodeURIComponent('https://www.example.com/a')}`;
  const html = `<a href="${wrapped}">example.com</a> <a href="https://protect-us.mimecast.com/s/Ab">example.net</a> <a href="https://example.org/">report.zip</a>`;
  const mail = await summaryOf(
    ['From: "Example.com (A@example.com)" <a@example.com>', 'Reply-To: A@Example.com'],
    [['text/html', html]],
  );
  expect(warningSigns(mail, OWN)).toEqual([]);
});

describe('the checks', () => {
  test.each([
    [
      'mx.example.org; spf=fail (a; dkim=pass) smtp.mailfrom="x;dmarc=pass"@example.com',
      { server: 'mx.example.org', spf: 'fail' },
    ],
    [
      'mx.example.org 1; DKIM = pass header.d=a.example; dkim=fail; dmarc=none',
      { server: 'mx.example.org', dkim: 'pass, fail', dmarc: 'none' },
    ],
    [
      'spf=softfail (sender IP is 192.0.2.1) smtp.mailfrom=example.com; dmarc=fail action=none',
      { server: 'in.example.org', spf: 'softfail', dmarc: 'fail' },
    ],
  ])('come from the topmost header only: %s', async (topmost, expected) => {
    const forged = 'Authentication-Results: mx.example.org; spf=pass; dkim=pass; dmarc=pass';
    const { checks } = await summaryOf([
      `ARC-${forged}`,
      `Authentication-Results: ${topmost}`,
      'Received: from x (192.0.2.1) by in.example.org',
      forged,
      FROM,
    ]);
    expect(checks).toEqual({ hopsAbove: 0, ...expected });
  });
});

test.each([
  [
    [
      'by mbx.example.org',
      'from gw (gw [10.0.0.2]) by mbx.example.org',
      'from [192.0.2.9] (unknown [203.0.113.7]) by gw',
    ],
    '203.0.113.7',
  ],
  [['from [203.0.113.7] (helo=[10.0.0.9]) by mx.example.org'], '203.0.113.7'],
  [['from mx.velmora-works.com (203.0.113.7) by mx.velmora-works.com'], '203.0.113.7'],
  [
    ['from gw (gw.velmora-works.com [198.51.100.2]) by mbx', 'from x (x.example [IPv6:2001:db8::7]) by gw'],
    '2001:db8::7',
  ],
  [
    [
      'from A.prod.outlook.com (2603:10b6:1::1) by B.prod.outlook.com (2603:10b6:2::2)',
      'from x (203.0.113.7) by C.mail.protection.outlook.com',
    ],
    '203.0.113.7',
  ],
])('the first outside relay of %j is %s, whatever the sender wrote below', async (hops, relay) => {
  const mail = await summaryOf(
    [...hops, 'from bank.example ([192.0.2.200]) by x'].map((hop) => `Received: ${hop}`).concat(FROM),
  );
  expect(mail.hops[firstOutsideHop(mail, OWN)].address.value).toBe(relay);
});

test('every named part is hashed and kept with its exact bytes', async () => {
  const type = fc.constantFrom(
    'text/html',
    'text/plain; charset=utf-16',
    'text/calendar',
    'application/octet-stream',
    'message/rfc822',
  );
  const content = fc
    .array(fc.constantFrom('\r\n', '\n', 'a', '\xe9', '\0', '<p>', ' '))
    .map((pieces) => Buffer.from(pieces.join(''), 'latin1'));
  const property = fc.asyncProperty(
    type,
    content,
    fc.constantFrom([], ['Content-Disposition: inline']),
    async (mime, bytes, more) => {
      const intake = await take([FROM], [[`${mime}; name="=?utf-8?q?caf=C3=A9?="`, bytes, more]]);
      expect(intake.mails[0].attachments).toEqual([{ name: 'café', size: bytes.length, sha256: sha256(bytes) }]);
      expect(valuesOf(intake)).toContain(sha256(bytes));
      expect(Buffer.from(await intake.attachments.get(sha256(bytes)).arrayBuffer())).toEqual(bytes);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a part that is not encoded keeps its line ends, also in a mailbox', async () => {
  const body = 'BEGIN:VCALENDAR\r\nEND:VCALENDAR\r\n';
  const mail = `${FROM}\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\nContent-Type: text/calendar; name=a.ics\r\n\r\n${body}\r\n--b--\r\n`;
  expect(valuesOf(await takeSaved(`From a Thu Jan  2 10:00:00 2031\r\n${mail}`, 'a.mbox'))).toContain(sha256(body));
});

test('one bad mail or attachment costs only itself', async () => {
  const line = 'From a Thu Jan  2 10:00:00 2031\n';
  const bad = `${FROM}\nX-Long: ${'a'.repeat(2_200_000)}\n\nHi\n`;
  const good = mailOf(
    [FROM],
    [
      ['application/pdf; name=cut.pdf', '%PDF-1.7'],
      ['text/plain; name=b.txt', '192.0.2.1'],
    ],
  );
  const intake = await takeSaved(
    [good, bad, mailOf(['From: b@example.net'])].map((mail) => line + mail).join(''),
    'a.mbox',
  );
  expect(valuesOf(intake)).toEqual([
    'example.com',
    sha256('%PDF-1.7'),
    sha256('192.0.2.1'),
    '192.0.2.1',
    'example.net',
  ]);
  expect(intake.remarks).toEqual([
    expect.stringMatching(/^a.mbox › message 1 › cut.pdf is a damaged/),
    expect.stringMatching(/^a.mbox › message 2 is an e-mail with too many/),
  ]);
});

test('mails are opened ten deep', async () => {
  const nested = (depth) =>
    mailOf([`From: a@d${depth}.example.com`], depth < 11 ? [['message/rfc822', nested(depth + 1)]] : []);
  const intake = await takeSaved(nested(0), 'a.eml');
  expect(valuesOf(intake).at(-1)).toBe('d10.example.com');
  expect(intake.remarks).toEqual([expect.stringContaining('more than 10 deep')]);
});

test('no header makes reading or judging a mail fail', async () => {
  const piece = fc.constantFrom(
    ...'<>()"\\;=@[] ',
    'from ',
    ' by ',
    'spf=',
    'xn--',
    'a.com',
    '192.0.2.1',
    '=?utf-8?b?',
    '\u202e',
  );
  const header = fc
    .tuple(fc.constantFrom('From', 'Reply-To', 'Received', 'Authentication-Results'), fc.array(piece))
    .map(([key, pieces]) => `${key}: ${pieces.join('')}`);
  const property = fc.asyncProperty(fc.array(header), async (headers) => {
    const mail = await summaryOf(['Subject: x', ...headers]);
    expect(warningSigns(mail, OWN)).toBeInstanceOf(Array);
    expect(firstOutsideHop(mail, OWN)).toBeLessThan(mail.hops.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
