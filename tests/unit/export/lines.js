// Lines for the writers' tests, and generators of hostile ones.
import * as fc from 'fast-check';
import { readIndicators } from '@/lib/finder';

export const NOW = Date.UTC(2031, 0, 31, 12, 0);
const CHECKED = Date.UTC(2031, 0, 30, 9, 5, 7);
export const MD5 = '0123456789abcdef0123456789abcdef';
export const SHA1 = `${MD5}01234567`;
export const SHA256 = MD5 + MD5;
export const KEEP_NONE = { internal: false, benign: false };
export const QUICK = { seed: 2031, numRuns: 150 };

const answered = (verdict, headline) => ({ verdict, headline, checkedAt: CHECKED });
export const STATES = {
  malicious: answered('Malicious', { state: 'malicious', tone: 'malicious' }),
  inbound: answered('Malicious (inbound only)', { state: 'malicious', tone: 'malicious', qualifier: 'inbound-only' }),
  badHost: answered('Host malicious', { state: 'malicious', tone: 'malicious', ofHost: true }),
  suspicious: answered('Suspicious', { state: 'suspicious', tone: 'suspicious' }),
  unknown: answered('Unknown', { state: 'unknown', tone: 'unknown' }),
  benign: answered('Benign', { state: 'benign', tone: 'benign' }),
  disputed: answered('Benign (disputed)', { state: 'benign', tone: 'unknown', qualifier: 'disputed' }),
  internal: { verdict: 'Not sent', headline: { state: 'not-sent' } },
  unchecked: { verdict: 'Not checked', headline: { state: 'not-checked' } },
};

export const lineOf = (indicator, state = 'malicious', more = {}) => ({
  indicator: typeof indicator === 'string' ? readIndicators(indicator)[0] : indicator,
  reason: '',
  labels: [],
  count: 1,
  sources: [],
  ...STATES[state],
  ...more,
});

export const EVERY_TYPE = [
  '192.0.2.1',
  '[2001:db8::1]:8443',
  'example.com',
  'https://example.org/a?b=1',
  MD5,
  SHA1,
  SHA256,
  'CVE-2031-1044',
].map((written) => lineOf(written));

const textOf = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 12, size: 'max' }).map((parts) => parts.join(''));
const SIGNS = [...'ab1 "\'\\*?$`|[](){}<>&#%+=-@;,:/_~!é', '```', '//', '/*', '---', ';=', '$a$', '%2A'];

export const hostileText = textOf([
  ...SIGNS,
  ...'\t\n\r\0\u001b\u0085\u00a0\u2028\u202e\u200b\ufeff\u3000＝＋😀',
  '<script>',
  'example.com',
]);

/** Worse than the finder ever gives, so that no writer relies on a URL being canonical. */
export const hostileUrl = hostileText.map((text) => ({ type: 'url', value: `http://example.com/${text}` }));

const port = fc.constantFrom('', ':0', ':8443');
const hex = (digits) =>
  fc
    .constantFrom(32, 40, 64)
    .chain((length) => fc.string({ unit: fc.constantFrom(...digits), minLength: length, maxLength: length }));

/** What the finder gives. */
export const realIndicator = fc
  .oneof(
    fc.tuple(fc.nat(255), port).map(([last, suffix]) => `192.0.2.${last}${suffix}`),
    fc.tuple(fc.nat(9999), port).map(([last, suffix]) => `[2001:db8::${last}]${suffix}`),
    fc.tuple(fc.nat(99), port).map(([host, suffix]) => `h${host}.example.com${suffix}`),
    { weight: 4, arbitrary: textOf(SIGNS).map((path) => new URL(`https://example.org/?${path}`).href) },
    hex('0123456789abcdef'),
    hex('0123456789'),
    fc.nat(9).map((digit) => `123e${String(digit).repeat(28)}`),
    fc.nat(999).map((number) => `CVE-2031-${1000 + number}`),
  )
  .map((written) => readIndicators(written)[0])
  .filter(Boolean);

export const hostileLines = (indicator) =>
  fc.array(
    fc
      .tuple(
        indicator,
        fc.constantFrom(...Object.keys(STATES)),
        fc.record({
          reason: hostileText,
          note: hostileText,
          labels: fc.array(hostileText, { maxLength: 2 }),
          sources: fc.array(hostileText, { maxLength: 2 }),
        }),
      )
      .map((parts) => lineOf(...parts)),
    { minLength: 1, maxLength: 5 },
  );

/** Distinct values of four kinds. Each name has its number in the form `h12x`. */
export const manyLines = (count) =>
  Array.from({ length: count }, (_, at) =>
    lineOf(
      [
        { type: 'domain', value: `h${at}x.example.com` },
        { type: 'url', value: `https://h${at}x.example.net/a?b=${at}` },
        { type: 'ipv4', value: `203.0.${at >> 8}.${at & 255}` },
        { type: 'sha256', value: `f${String(at).padStart(63, '0')}` },
      ][at % 4],
    ),
  );
