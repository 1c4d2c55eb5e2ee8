import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findIndicators } from '@/lib/finder';
import { findTruncated } from '@/lib/intel/truncated';

const cuts = (text, title) =>
  findTruncated(text, findIndicators(text), () => ({ title, end: text.length })).map(({ start, end, indicator }) => [
    text.slice(start, end),
    indicator?.value,
  ]);

test.each([
  ['dst=203.0.113.4…', '203.0.113.4…'],
  ['to 203.0.11...', '203.0.11...'],
  ['(cdn.example.co…)', 'cdn.example.co…'],
  ['…ample.com', '…ample.com'],
  ['see https://example.com/a/b... and more', 'https://example.com/a/b...'],
  ['sha256:9f86d081884c7d65...', '9f86d081884c7d65...'],
  ['192.0.2.1,192.0.2.2…', '192.0.2.2…'],
  ['2001:db8:85a3::8a2e:…', '2001:db8:85a3::8a2e:…'],
  ['files.example.org...ple.net', 'files.example.org...ple.net'],
  ['203.0.113.4... (+2)', '203.0.113.4...'],
  ['...example.com', '...example.com'],
  ['CVE-2031-104…', 'CVE-2031-104…'],
])('%s is cut short', (text, part) => expect(cuts(text)).toEqual([[part, undefined]]));

test.each([
  'Loading…',
  'Resolving example.com... 192.0.2.1',
  'Connecting to 203.0.113.44...',
  'example.com … and more',
  'example.com........ok',
  'f(...args)',
  'example.com...done',
  '[...this.state.items]',
])('%s is not cut short', (text) => expect(cuts(text)).toEqual([]));

test('a title with two values that fit completes neither', () => {
  expect(cuts('203.0.113.4…', '203.0.113.44, 203.0.113.45')).toEqual([['203.0.113.4…', undefined]]);
});

test('wherever a value is cut, its title completes it', () => {
  const value = fc.constantFrom('203.0.113.120', 'login.example.net', 'https://example.net/a/b?c=d', 'a1'.repeat(32));
  const property = fc.property(value, fc.nat(), fc.constantFrom('…', '...'), (whole, at, dots) => {
    const part = whole.slice(0, 5 + (at % (whole.length - 5))).replace(/\.$/, '');
    expect(cuts(`seen ${part}${dots}`, whole).map(([, completed]) => completed)).toEqual([whole]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
