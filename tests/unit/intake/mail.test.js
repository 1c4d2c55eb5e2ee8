import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { fromFile, fromText, takeSaved, utf16 } from './taken.js';

const base64 = (text) => Buffer.from(text).toString('base64');
const HTML = `<!DOCTYPE html PUBLIC "-//W3C//DTD" "http://dtd.example.org/x.dtd"><html xmlns="http://ns.example.org/">
<style>p.top { background: url(https://example.com/bg.png) }</style>
<a title="a > b" href="https://example&#46;com/pay?a=1&amp;b=2">shown.exa<b></b>mple.net</a>
<img src=cid:logo@cid.example.org><form action='//example.com/post'></form>`;

const MAIL = `Received: from relay.example.org (relay.example.org [192.0.2.1])
 by mx.example.org (198.51.100.9) for <amy@victim.example.org>; Thu, 2 Jan 2031 10:00:00 +0000
Received: from [IPv6:2001:db8::1] by relay.example.org
X-Originating-IP: [203.0.113.5]
DKIM-Signature: d=dkim.example.org; bh=${'ab12'.repeat(8)}
Return-Path: <bounce@return.example.net>
From: "help@name.example.org" <help@from.example.net>
Reply-To: help@reply.example.net
To: amy@victim.example.org
Message-ID: <1@id.example.org>
Content-Type: multipart/mixed; boundary=a

--a
Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/plain
Content-Transfer-Encoding: quoted-printable

Pay at https://exam=
ple.com/pay?a=3D1&b=3D2.
--b
Content-Type: text/html
Content-Transfer-Encoding: base64

${base64(HTML)}
--b--
--a
Content-Type: application/octet-stream; name="invoice.xlsm"
Content-Transfer-Encoding: base64

${base64('macro')}
--a
Content-Type: message/rfc822

From: boss@inner.example.net
To: bob@victim.example.org

See https://example.net/inner
--a--
`.replaceAll('\n', '\r\n');

const EXPECTED = [
  ['192.0.2.1', 'Received'],
  ['2001:db8::1', 'Received'],
  ['203.0.113.5', 'X-Originating-IP'],
  ['return.example.net', 'Return-Path'],
  ['from.example.net', 'From'],
  ['reply.example.net', 'Reply-To'],
  ['https://example.com/pay?a=1&b=2', 'link in the body'],
  ['https://example.com/post', 'link in the body'],
  ['https://example.com/bg.png', 'link in the body'],
  ['shown.example.net', 'body'],
  [createHash('sha256').update('macro').digest('hex'), 'invoice.xlsm'],
  ['inner.example.net', 'attached message › From'],
  ['https://example.net/inner', 'attached message › link in the body'],
];
const VALUES = EXPECTED.map(([value]) => value);

describe('an e-mail', () => {
  it('gives its senders, links and attachments once each, and nothing of its recipients', async () => {
    const { entries } = await takeSaved(MAIL, 'mail.eml');
    expect(entries.map(({ indicator, count, sources }) => [indicator.value, count, sources])).toEqual(
      EXPECTED.map(([value, part]) => [value, 1, [`mail.eml › ${part}`]]),
    );
  });

  it('is known by its content, in a file or pasted', async () => {
    expect(await fromFile(MAIL, 'message.txt')).toEqual(VALUES);
    expect(await fromText(MAIL)).toEqual(VALUES);
  });

  it('reads the same after an editor saved it again', async () => {
    expect(await fromFile(`\ufeff${MAIL}`, 'mail.eml')).toEqual(VALUES);
    expect(await fromFile(utf16(`\ufeff${MAIL}`), 'mail.eml')).toEqual(VALUES);
  });

  it('in a mailbox is read with the others', async () => {
    const line = 'From a@example.org Thu Jan  2 10:00:00 2031\n';
    expect(await fromText(`${line}${MAIL}\n${line}From: a@example.org\n\nHi`)).toEqual([...VALUES, 'example.org']);
  });

  it('is not assumed of a note that begins with From', async () => {
    expect(await fromText('From: Amy\nAddress: 192.0.2.1')).toEqual(['192.0.2.1']);
  });
});
