import { expect, test } from 'vitest';
import { defang, findIndicators, readIndicators, wrapperOf } from '@/lib/finder';

const TARGET = 'https://example.com/a?b=1&c=d+e';
const safeLinks = (url) => `https://eur04.safelinks.protection.outlook.com/?url=${encodeURIComponent(url)}&data=05`;
const google = (url) => `https://www.google.com/url?q=${encodeURIComponent(url)}&sa=D`;
const nested = (depth) => (depth ? (depth % 2 ? safeLinks : google)(nested(depth - 1)) : TARGET);
const MIMECAST = 'https://protect-us.mimecast.com/s/AbCd?domain=example.com';

function valueOf(url) {
  const finds = findIndicators(`See ${url} now`);
  expect(finds).toMatchObject([{ type: 'url', start: 4, end: 4 + url.length }]);
  return finds[0].value;
}

test.each([
  ['Safe Links', safeLinks(TARGET), TARGET],
  ['Safe Links', safeLinks('example.com/a'), 'http://example.com/a'],
  [
    'Safe Links',
    'https://statics.teams.cdn.office.net/evergreen-assets/safelinks/1/a.html?url=http%3A%2F%2Fexample.com',
    'http://example.com/',
  ],
  ['Google', google(TARGET), TARGET],
  ['Google', 'https://GOOGLE.de./url?url=http://example.com/', 'http://example.com/'],
  ['Proofpoint', 'https://urldefense.proofpoint.com/v1/url?u=http://example.com/a&k=x', 'http://example.com/a'],
  [
    'Proofpoint',
    'https://urldefense.proofpoint.com/v2/url?u=http-3A__example.com_a-2520b&d=x',
    'http://example.com/a%20b',
  ],
  ['Proofpoint', 'https://urldefense.com/v3/__https:/example.com/a.php__;!!Ab!Cd$', 'https://example.com/a.php'],
  ['Proofpoint', 'https://urldefense.us/v3/__https://example.com/*__;w6k!!Ab$', 'https://example.com/%C3%A9'],
  ['Proofpoint', 'https://urldefense.com/v3/__https://example.com/**A__;w6k!!Ab$', 'https://example.com/%C3%A9'],
  ['Barracuda', 'https://linkprotect.cudasvc.com/url?a=http%3a%2f%2fexample.com&c=E,1,x', 'http://example.com/'],
])('a %s link gives its target: %s', (name, url, target) => {
  expect(wrapperOf(url)).toBe(name);
  expect(wrapperOf(defang({ type: 'url', value: url }))).toBe(name);
  expect(valueOf(url)).toBe(target);
  expect(readIndicators(url)).toEqual([{ type: 'url', value: target }]);
});

test.each([
  ['Mimecast', MIMECAST],
  ['Mimecast', 'https://url.uk.m.mimecastprotect.com/s/AbCd'],
  ['Cisco', 'https://secure-web.cisco.com/1AbCd/x'],
  ['Sophos', 'https://eu-west-1.protection.sophos.com/?d=example.com'],
  ['Symantec', 'https://clicktime.symantec.com/3AbCd'],
  ['Trend Micro', 'https://ddec1-0-en-ctp.trendmicro.com/wis/clicktime/v1/query?umid=1'],
  ['Safe Links', 'https://eur04.safelinks.protection.outlook.com/?data=05'],
  ['Safe Links', 'https://eur04.safelinks.protection.outlook.com/?url=https%3A%2F%2Fexample.com%2'],
  ['Safe Links', safeLinks('javascript:alert(1)') + '0'],
  ['Google', 'https://www.google.com/url?q=http://example.com/&q=http://example.org/'],
  ['Proofpoint', 'https://urldefense.com/v3/__https://example.com/cut'],
  ['Proofpoint', 'https://urldefense.com/v3/__https://example.com/a*b*c__;Iw!!Ab$'],
  ['Safe Links', nested(9)],
])('a %s link whose target cannot be read stays a wrapper: %s', (name, url) => {
  expect(valueOf(url)).toBe(url);
  expect(wrapperOf(url)).toBe(name);
  expect(readIndicators(url)).toEqual([{ type: 'url', value: url }]);
});

test('wrappers are opened eight deep', () => expect(valueOf(nested(8))).toBe(TARGET));

test('unwrapping stops at a wrapper that cannot be read', () => expect(valueOf(safeLinks(MIMECAST))).toBe(MIMECAST));

test.each([
  'https://www.google.com.example.net/url?q=http://example.org/',
  'https://www.google.com@example.net/url?q=http://example.org/',
  'https://google.com.de/url?q=http://example.org/',
  'https://sites.google.com/url?q=http://example.org/',
  'https://www.google.com/search?q=http://example.org/',
  'https://notsafelinks.protection.outlook.com/?url=http://example.org/',
  'https://urldefense.com.example.net/v3/__https://example.org/__;!!Ab$',
  'https://example.net/protect-us.mimecast.com/s/AbCd',
  'https://www.mimecast.com/products/',
])('%s is no wrapper', (url) => {
  expect(wrapperOf(url)).toBeUndefined();
  expect(valueOf(url)).toBe(url);
});
