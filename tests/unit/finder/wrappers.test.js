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
  ['Cisco', `https://secure-web.cisco.com/1Ab-Cd/${encodeURIComponent(TARGET)}`, TARGET],
  ['Sophos', `https://eu-west-1.protection.sophos.com/?d=example.com&u=${btoa(TARGET)}&i=NWE`, TARGET],
  ['Symantec', `https://clicktime.symantec.com/3AbCd?u=${encodeURIComponent(TARGET)}`, TARGET],
  [
    'Trend Micro',
    `https://ddec1-0-en-ctp.trendmicro.com/wis/clicktime/v1/query?url=${encodeURIComponent(TARGET)}&umid=1`,
    TARGET,
  ],
  ['EdgePilot', 'https://link.edgepilot.com/s/1a/Ab?u=https://example.com/a', 'https://example.com/a'],
  ['FireEye', `https://protect2.fireeye.com/v1/url?k=1-2&q=1&u=${encodeURIComponent(TARGET)}`, TARGET],
  [
    'Check Point',
    'https://protect.checkpoint.com/v2/___https://example.com/a?b=1___.YzJ1OmE',
    'https://example.com/a?b=1',
  ],
  ['Check Point', 'https://url.avanan.click/v2/r01/___https:/example.com/a___.YzJ1OmE', 'https://example.com/a'],
  [
    'Amazon SES',
    'https://ab1.r.us-east-1.awstrack.me/L0/https:%2F%2Fexample.com%2Fa/1/0100-00/Ab=1',
    'https://example.com/a',
  ],
  ['Google AMP', 'https://www.google.co.uk/amp/s/example.com/a?b=1#c', 'https://example.com/a?b=1#c'],
  ['Google AMP', 'https://google.com/amp/example.com%2Fa', 'http://example.com/a'],
  ['Google', 'https://www.google.com/url?q=amp/s/example.com/a', 'https://example.com/a'],
  [
    'AMP cache',
    'https://example-com.cdn.ampproject.org/v/s/example.com/a?amp_js_v=0.1&b=1',
    'https://example.com/a?b=1',
  ],
  [
    'Google Translate',
    'https://my--site-example-com.translate.goog/a?b=1&_x_tr_sl=auto',
    'https://my-site.example.com/a?b=1',
  ],
  ['Bing', `https://www.bing.com/ck/a?!&&p=1&u=a1${Buffer.from(TARGET).toString('base64url')}&ntb=1`, TARGET],
  ['Instagram', `https://l.instagram.com/?u=${encodeURIComponent(TARGET)}&e=AT1`, TARGET],
  ['Facebook', `https://l.facebook.com/l.php?u=${encodeURIComponent(TARGET)}&h=AT1`, TARGET],
  ['YouTube', `https://www.youtube.com/redirect?event=video&q=${encodeURIComponent(TARGET)}`, TARGET],
  ['Steam', 'https://steamcommunity.com/linkfilter/?url=https://example.com/a', 'https://example.com/a'],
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
  ['Bing', 'https://www.bing.com/ck/a?p=1&u=a1L2ltYWdlcy9zZWFyY2g'],
  ['Bing', 'https://www.bing.com/ck/a?p=1&u=a1a'],
  ['Check Point', 'https://protect.checkpoint.com/v2/r01/___https://example.com/f*~*g___.YzJ1OmE'],
  ['Google Translate', 'https://0-57hw060o-com.translate.goog/?_x_tr_enc=0'],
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
  'https://www.bing.com/search?u=a1aHR0cDovL2V4YW1wbGUub3JnLw',
  'https://www.youtube.com/watch?q=http://example.org/',
])('%s is no wrapper', (url) => {
  expect(wrapperOf(url)).toBeUndefined();
  expect(valueOf(url)).toBe(url);
});
