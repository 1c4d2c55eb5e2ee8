// Generators of indicators, of the ways to write them, and of awkward text.
import * as fc from 'fast-check';
import tlds from 'tlds';

const stringOf = (characters, minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...characters), minLength, maxLength });
const ALPHANUMERIC = 'abcdefghijklmnopqrstuvwxyz0123456789';

const label = fc.array(stringOf(ALPHANUMERIC, 1, 8), { minLength: 1, maxLength: 2 }).map((parts) => parts.join('-'));
const nameUnder = (tld) =>
  fc
    .tuple(fc.array(label, { minLength: 1, maxLength: 3 }), tld)
    .map(([labels, last]) => new URL(`http://${labels.join('.')}.${last}`).hostname);
const anyName = nameUnder(fc.constantFrom(...tlds, 'onion'));
/** Needs neither defanging nor context to be taken for a host. */
const plainName = nameUnder(fc.constantFrom('com', 'org', 'net'));
const ipv4 = fc.ipV4();
const ipv6 = fc
  .tuple(
    fc.integer({ min: 0x2000, max: 0x3fff }),
    fc.array(fc.oneof(fc.constant(0), fc.nat(0xffff)), { minLength: 7, maxLength: 7 }),
  )
  .map((groups) =>
    new URL(
      `http://[${groups
        .flat()
        .map((group) => group.toString(16))
        .join(':')}]`,
    ).hostname.slice(1, -1),
  );

const withPort = (type, values) =>
  fc.record(
    { type: fc.constant(type), value: values, port: fc.nat(65535) },
    { requiredKeys: ['type', 'value'], noNullPrototype: true },
  );
const hash = (type, length) =>
  stringOf('0123456789abcdef', length - 2, length - 2).map((digits) => ({ type, value: `${digits}7c` }));
const cve = fc
  .tuple(fc.integer({ min: 1999, max: 2099 }), fc.integer({ min: 1000, max: 9999999 }))
  .map(([year, number]) => ({ type: 'cve', value: `CVE-${year}-${number}` }));
const url = (hosts, paths) =>
  fc
    .tuple(fc.constantFrom('http', 'https', 'ftp'), hosts, fc.constantFrom('', ':8080'), paths)
    .map(([scheme, host, port, path]) => ({ type: 'url', value: new URL(`${scheme}://${host}${port}/${path}`).href }));
const urlHost = fc.oneof(
  anyName,
  ipv4,
  ipv6.map((address) => `[${address}]`),
  fc.constantFrom('intranet', 'wiki.acme.corp', '0x7f.1', 'user:pw@example.com'),
);

const indicators = (names, paths) =>
  fc.oneof(
    withPort('domain', names),
    withPort('ipv4', ipv4),
    withPort('ipv6', ipv6),
    url(urlHost, paths),
    hash('md5', 32),
    hash('sha1', 40),
    hash('sha256', 64),
    cve,
  );

// A path that ends in punctuation cannot be told from its sentence.
const quietPath = fc
  .array(
    fc.tuple(fc.constantFrom('/', '.', '-', '_', '?', '=', '&', '#', '%20', '~'), stringOf(`${ALPHANUMERIC}ABC`, 1, 6)),
    { maxLength: 5 },
  )
  .map((parts) => parts.flat().join(''));
// A canonical URL is refanged, so it holds no defang mark.
const anyPath = stringOf('ab1/.,;:!?()[]{}\'"*&=#%+|^`<> \\é@$-_~', 0, 14).filter(
  (path) => !/[[({] ?[.:/@] ?[\])}]|\[:\/\/\]|\\/.test(path),
);

export const findable = indicators(plainName, quietPath);
export const findableWhenDefanged = indicators(anyName, quietPath);
export const canonical = indicators(
  fc.oneof(anyName, nameUnder(fc.constantFrom('local', 'corp', 'internal'))),
  anyPath,
);

const STYLES = {
  '://': ['://', '[://]', '[:]//', ':\\/\\/'],
  '.': ['[.]', '(.)', '{.}', '[dot]', '(dot)', '[DOT]', '\\.'],
  ':': [':', '[:]'],
  '/': ['/', '[/]', '\\/'],
  '@': ['@', '[@]', '[at]', '(at)'],
  '&': ['&', '&amp;'],
  http: ['http', 'hxxp', 'hXXp', 'HTTP'],
  ftp: ['ftp', 'fxp'],
};

/** Rewrites plain text, picking a style for each sign in turn, and hides invisible characters after some. */
export const defanger = fc.array(fc.nat(1000), { minLength: 1, maxLength: 12 }).map((picks) => (plain) => {
  let turn = 0;
  return plain.replace(/^http|^ftp|:\/\/|[.:/@&]/g, (sign, at) => {
    const pick = picks[turn++ % picks.length];
    const isInside = at + sign.length < plain.length;
    return STYLES[sign][pick % STYLES[sign].length] + (isInside && pick > 850 ? '\u200b\u00ad\u2060'[pick % 3] : '');
  });
});

const prose = fc
  .array(
    fc.constantFrom(
      'the',
      'Seen',
      'ends.',
      '42',
      'naïve',
      '样本',
      '🚨',
      '[.]',
      'e.g.',
      '12:30',
      'a\\/b',
      '\u200b',
      '\n',
    ),
    { maxLength: 6 },
  )
  .map((words) => words.join(' '));
const frame = fc.constantFrom(
  ['', ''],
  ['(', ').'],
  ['"', '",'],
  ["'", "'"],
  ['<', '>'],
  ['**', '**'],
  ['`', '`'],
  ['“', '”'],
  ['key=', ''],
  ['\t', '\t'],
  ['地址：', '。'],
  ['\u200b', '\ufeff'],
  ['<td>', '</td>'],
  ['&quot;', '&quot;'],
  ['', '!'],
  ['| ', ' |'],
);

/** Text to put before and after an indicator. */
export const setting = fc.oneof(
  {
    weight: 4,
    arbitrary: fc
      .tuple(prose, frame, prose)
      .map(([before, [open, close], after]) => [`${before} x ${open}`, `${close} x ${after}`]),
  },
  frame,
  fc.constant(['', '']),
);

const PIECES = [
  ...'.:/\\[](){}@-_%&?=,;|"\' \n\t\u200b\u00ad\ud83d例я',
  ...'[.] [:] [://] (dot) \\. :: :// http hxxps:// ftp:// www. com .com .pl .zip .рф xn-- example a The 1 25 443 ffff'.split(
    ' ',
  ),
  ...'192.0.2.1 2001:db8:: CVE-2031-1044 0123456789abcdef domain= &amp; %2F \\n \\u0026 .com.The'.split(' '),
  'https://www.google.com/url?q=',
  'https://urldefense.com/v3/__',
  '__;',
];

export const awkwardText = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' }).map((pieces) => pieces.join('')),
  },
  fc.string({ unit: 'binary' }),
);
