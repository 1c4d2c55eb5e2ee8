import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { secretsIn, urlSecrets, withoutSecret } from '@/lib/intel/url-secrets';

const secretsOf = (rest) => urlSecrets(`https://example.net${rest}`, (text) => text.includes('10.0.0.1'));

test.each([
  ['/?to=amy@example.com', 'e-mail'],
  ['/?to=amy%2540example.com', 'e-mail'],
  [`/#${btoa('amy@example.com')}`, 'e-mail'],
  [`/x/${Buffer.from('amy@example.com').toString('hex')}`, 'e-mail'],
  ['/?session=a', 'token'],
  ['/d/3f2b8c1e-5a4d-4e6f-9b7a-0c1d2e3f4a5b', 'token'],
  ['/?next=http%3A%2F%2F10.0.0.1%2F', 'internal'],
])('%s is flagged as %s', (rest, kind) => expect(secretsOf(rest).map((secret) => secret.kind)).toEqual([kind]));

test('an ordinary URL is not flagged', () => {
  expect(secretsOf('/downloads/annual-report-2031.pdf?lang=en&page=12#summary')).toEqual([]);
});

test('an encoded address is found behind any padding, and removing it leaves the rest', () => {
  const property = fc.property(
    fc.stringMatching(/^[a-z]{3,12}$/),
    fc.stringMatching(/^[A-Za-z]{0,3}$/),
    (name, padding) => {
      const url = `https://example.net/a?u=${padding}${Buffer.from(`${name}@example.com`).toString('base64url')}&lang=en`;
      const [secret] = urlSecrets(url, () => false);
      expect(secret.decoded).toBe(`${name}@example.com`);
      expect(withoutSecret(url, secret)).toBe('https://example.net/a?u=&lang=en');
    },
  );
  fc.assert(property, { seed: 1 });
});

const own = { ownDomains: ['velmora-works.com', 'acme.prod'], ownNetworks: ['198.51.100.0/24'] };
const internalIn = (rest) => secretsIn(`https://example.net${rest}`, own).filter(({ kind }) => kind === 'internal');

test.each([
  '/?next=http://wiki.acme.corp/',
  '/?next=http://intranet/hr/pay?year=2031&lang=en',
  '/?next=//wiki.acme.corp/a',
  '/?h=dc1.acme.local',
  '/?x=DC1.ACME.LOCAL.',
  '/?x=printer.lan',
  '/?x=sql01.emea.acmenet',
  '/?server=sql01.acmenet',
  '/?x=sql01.acmenet:1433',
  '/?dc1.acme.local=1',
  '/?hosts=example.org,dc1.acme.local',
  '/?q=ping+dc1.acme.local',
  '/#dc1.acme.internal',
  '/check/dc1.acme.local/status',
  '/check/db.acme.prod/status',
  '/logs/backup_velmora-works.com.zip',
  '/web/2031/http://wiki.acme.corp/page',
  '/?next=http%253A%252F%252Fintranet%252F',
  '/?h=dc1%2Eacme%2Elocal',
  '/?a=https://example.org/go?b=http://wiki.acme.corp/',
  '/?a=https%3A%2F%2Fexample.org%2F%3Fb%3Ddc1.acme.local',
  '/?share=%5C%5Cfs01%5Cpayroll',
  '/?u=ldap://dc01:389',
  '/?u=http://[fd00::1]/',
  '/?u=http://167772161/',
  '/?ip=198.51.100.7',
  '/?u=wiki-velmora--works-com.translate.goog',
  `/?state=${encodeURIComponent('{"back":"http:\\/\\/intranet\\/"}')}`,
  `/?r=${Buffer.from('http://wiki.acme.corp/start').toString('base64url')}`,
])('%s names an internal host, and no longer once that is removed', (rest) => {
  const found = internalIn(rest);
  expect(found).toHaveLength(1);
  const cleaned = withoutSecret(`https://example.net${rest}`, found[0]);
  expect(secretsIn(cleaned, own)).toEqual([]);
  expect(cleaned).not.toMatch(/acme|intranet|velmora|pay/i);
});

test.each([
  '/js/jquery.min.js?v=3.7.1',
  '/static/main.chunk.woff2',
  '/.env.local',
  '/etc/rc.local',
  '/config/settings.local.json',
  '/wiki/Node.js/web.config',
  '/?file=report.final.docx',
  '/?file=my.holiday.heic',
  '/?x=archive.tar.zst',
  '/?id=com.example.reader',
  '/?sort=author.name.keyword&user.home=1',
  '/?action=user.login',
  '/?next=https://example.org/a//b',
  '/?back=myapp://callback',
  '/a//b/not-velmora-works.com',
])('%s names no internal host', (rest) => expect(internalIn(rest)).toEqual([]));
