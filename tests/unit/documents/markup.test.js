import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRtf } from '@/lib/features/documents/mail/rtf';
import { fromFile, fromText } from '../intake/taken.js';

const URL_TEXT = 'https://login.example.net/a?b=1&c=2';
const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 1, numRuns: 100 });
const place = fc.integer({ min: 1, max: URL_TEXT.length - 1 });

test('markup or an entity anywhere in a value of saved HTML does not change it', () =>
  holds(
    place,
    fc.constantFrom('<wbr>', '<b></b>', '<!-- x -->', '&shy;', '<span style="display:none">zz</span>', 'entity'),
    async (at, filler) => {
      const escaped = [...URL_TEXT].map((sign, index) =>
        sign === '&' || (filler === 'entity' && index === at) ? `&#${sign.charCodeAt(0)};` : sign,
      );
      const html = `<html><p>${escaped.toSpliced(at, 0, filler === 'entity' ? '' : filler).join('')}</p><p>next`;
      expect(await fromFile(html, 'page.html')).toEqual([URL_TEXT]);
    },
  ));

test('HTML gives what it loads, posts to and decodes, and not the names in its code', async () => {
  const html = `<!doctype html><html xmlns="http://www.w3.org/1999/xhtml"><meta http-equiv="refresh" content="0;url=https://example.com/r">
    <form action="//example.com/post"></form><!--[if mso]><a href="https://example.com/mso">x</a><![endif]-->
    <script>velk.top = a.b.ru; createElementNS("http://www.w3.org/2000/svg"); location = atob("${btoa('https://example.org/next')}")</script>
    <table><tr><th>User<th>Host<tr><td>jun.li<td>velmora.pl</table>`;
  expect(await fromFile(html, 'a.htm')).toEqual([
    'https://example.com/r',
    'https://example.com/post',
    'https://example.com/mso',
    'https://example.org/next',
    'velmora.pl',
  ]);
});

test('a calendar can be folded at any place', () =>
  holds(place, fc.constantFrom('\r\n ', '\n\t'), async (at, fold) => {
    const lines = [
      'BEGIN:VCALENDAR',
      'UID:1@id.example.org',
      'ATTENDEE;CN="A: B":mailto:a@guest.example.org',
      `DESCRIPTION:Join\\, at ${URL_TEXT.slice(0, at)}${fold}${URL_TEXT.slice(at)}\\nThanks`,
    ];
    expect(await fromFile(lines.join('\r\n'), 'a.ics')).toEqual([URL_TEXT]);
  }));

test('pasted quoted-printable can break at any place', () =>
  holds(place, async (at) => {
    const encoded = [...URL_TEXT]
      .map((sign) => sign.replace('=', '=3D'))
      .toSpliced(at, 0, '=\r\n')
      .join('');
    expect(await fromText(`Please open ${encoded}=20\r\nThanks`)).toEqual([URL_TEXT]);
  }));

test('OpenIOC gives its items by their type, and not its own links or what it excludes', async () => {
  const item = (search, content, more = '') =>
    `<IndicatorItem ${more}><Context search="${search}"/><Content>${content}</Content></IndicatorItem>`;
  const items = [
    item('Network/DNS', 'velmora.zip'),
    item('FileItem/FileName', 'notes.it'),
    item('UrlHistoryItem/URL', URL_TEXT.replace('&', '&amp;')),
    item('PortItem/remoteIP', '192.0.2.9', 'condition="isnot"'),
  ];
  const xml = `<ioc xmlns="http://schemas.example.com/ioc"><links><link href="https://example.org/blog"/></links>${items.join('')}</ioc>`;
  expect(await fromFile(xml, 'a.ioc')).toEqual(['velmora.zip', URL_TEXT]);
});

test('HTML comes back from the RTF that Outlook wraps it in', () =>
  holds(fc.array(fc.tuple(fc.boolean(), fc.string({ unit: fc.constantFrom(...'a1 <>"{}\\é例/') }))), async (parts) => {
    const escaped = (text) =>
      text
        .replace(/[{}\\]/g, '\\$&')
        .replaceAll('é', "\\'e9")
        .replaceAll('例', '\\u20363 ?');
    const body = parts.map(([isTag, text]) =>
      isTag
        ? `{\\*\\htmltag84 ${escaped(text)}}{\\*\\mhtmltag84 x}`
        : `\\htmlrtf {\\b x\\htmlrtf0 ${escaped(text)}\\htmlrtf }\\htmlrtf0 `,
    );
    expect(readRtf(`{\\rtf1\\fromhtml1{\\fonttbl{\\f0 Arial;}}${body.join('\r\n')}}`)).toEqual({
      html: parts.map(([, text]) => text).join(''),
    });
  }));

test('plain RTF gives the targets of its links', () => {
  expect(readRtf('{\\rtf1 See{\\field{\\*\\fldinst{HYPERLINK "https://example.com/"}}{\\fldrslt this}}\\par}')).toEqual(
    { text: 'See HYPERLINK "https://example.com/" this\n' },
  );
});
