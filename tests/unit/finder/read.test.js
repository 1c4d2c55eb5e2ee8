import { expect, test } from 'vitest';
import { defang, formatIndicator, readIndicators } from '@/lib/finder';

const MD5 = '9e107d9d372bb6826bd81d3542a419d6';
const SHA256 = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';
const read = (text) => readIndicators(text).map(formatIndicator);

test.each([
  ['invoice.zip', 'invoice.zip'],
  ['  "Setup.PY"\n', 'setup.py'],
  ['“shop.pl”', 'shop.pl'],
  ['user.name', 'user.name'],
  ['dc1.acme.local', 'dc1.acme.local'],
  ['dc1.acme.corp:445', 'dc1.acme.corp:445'],
  ['wiki.acme.corp/page', 'http://wiki.acme.corp/page'],
  ['amy@panel.cc', 'panel.cc'],
  ['*.example.app.', 'example.app'],
  ['invoice.zip,', 'invoice.zip'],
  ['(invoice.zip).', 'invoice.zip'],
  ['"invoice.zip', 'invoice.zip'],
  ['example . com', 'example.com'],
  ['10.0.0.0/8', '10.0.0.0'],
  ['[2001:DB8::1]', '2001:db8::1'],
  ['a::b', 'a::b'],
  ['fe80::1%eth0', 'fe80::1'],
  ['<hxxp://example[.]com/a>', 'http://example.com/a'],
  ['http://example.com/a.', 'http://example.com/a.'],
  ['http://example.com,', 'http://example.com/'],
  ['http://intranet', 'http://intranet/'],
  ['http://0x7f.1/', 'http://127.0.0.1/'],
  ['0'.repeat(32), '0'.repeat(32)],
  [MD5.toUpperCase().replace(/..(?!$)/g, '$& '), MD5],
])('%j alone is read as %s', (text, value) => expect(read(text)).toEqual([value]));

test.each([
  ['https://example.com/down\n  load/a.php?x=\r\n1', 'https://example.com/download/a.php?x=1'],
  ['https://exam\nple.com/a', 'https://example.com/a'],
  ['https://example.com/a/\nindex.html', 'https://example.com/a/index.html'],
  ['login.exam\nple.com', 'login.example.com'],
  ['secure-\nlogin.example.com', 'secure-login.example.com'],
  ['example.\ncom', 'example.com'],
  ['192.0.\n2.1', '192.0.2.1'],
  ['CVE-2031-\n1044', 'CVE-2031-1044'],
  [`${SHA256.slice(0, 50)}\n${SHA256.slice(50)}`, SHA256],
  [`"${SHA256.slice(0, 40)}\n${SHA256.slice(40)}"`, SHA256],
  [`${SHA256.slice(0, 24)}\n${SHA256.slice(24)}`, SHA256],
  [`${SHA256.slice(0, 50)} ${SHA256.slice(50)}`, SHA256],
])('the wrapped line %j is one indicator', (text, value) => expect(read(text)).toEqual([value]));

test.each([
  ['example.com\nexample.org', ['example.com', 'example.org']],
  ['http://example.com/a\nexample.org', ['http://example.com/a', 'example.org']],
  ['http://intranet/\nexample.org', ['http://intranet/', 'example.org']],
  ['dc1.acme.local\ninvoice.zip', ['dc1.acme.local', 'invoice.zip']],
  [`${MD5}\n${MD5}`, [MD5, MD5]],
  ['invoice.zip; shop.pl,192.0.2.1 example.com', ['invoice.zip', 'shop.pl', '192.0.2.1', 'example.com']],
  ['"invoice.zip", "shop.pl"', ['invoice.zip', 'shop.pl']],
  ['http://example.com/a,, http://example.com/b)', ['http://example.com/a,', 'http://example.com/b)']],
  ['Blocked\nexample.com', ['example.com']],
  ['http://example.com/a\nMalicious', ['http://example.com/a']],
  ['Run setup.py, then see http://example.com/a.', ['http://example.com/a']],
])('%j holds separate indicators', (text, values) => expect(read(text)).toEqual(values));

test.each(['', ' \n', 'hello', 'payload.exe', 'e.g.', '1.2.3', '999.1.1.1', 'version 4.2.1.3', 'http://', 'Done. It'])(
  '%j holds no indicator',
  (text) => expect(read(text)).toEqual([]),
);

test('a typed value has a port only if one was written, and no span', () => {
  expect(readIndicators('example.com, [::1]:80')).toStrictEqual([
    { type: 'domain', value: 'example.com' },
    { type: 'ipv6', value: '::1', port: 80 },
  ]);
});

test.each([
  [{ type: 'domain', value: 'a.example.com', port: 80 }, 'a[.]example[.]com:80'],
  [{ type: 'ipv4', value: '192.0.2.1' }, '192[.]0[.]2[.]1'],
  [{ type: 'ipv6', value: '2001:db8::1', port: 80 }, '[2001[:]db8[:][:]1]:80'],
  [{ type: 'url', value: 'https://example.com/a.php' }, 'hxxps://example[.]com/a.php'],
  [
    { type: 'url', value: 'ftp://example.com/?u=http://example.org/' },
    'fxp://example[.]com/?u=http[://]example[.]org/',
  ],
  [{ type: 'md5', value: MD5 }, MD5],
])('%j is exported as %s', (indicator, text) => expect(defang(indicator)).toBe(text));
