import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readIndicators } from '@/lib/finder';
import { joinValues, splitValues } from '@/lib/intel/filter-values';
import { templateFault } from '@/lib/platform/settings/pivot-templates';
import { pivotsFor } from '@/lib/features/pivots/pivots';
import { guardSearch } from '@/lib/intel/search-guard';
import { faultIn } from '@/lib/intel/threat-reports';
import { routeToHash, hashToRoute } from '@/lib/platform/messages/routes';

const own = { ownDomains: ['example.com'], ownNetworks: ['198.51.100.0/24'] };

describe('a search’s text', () => {
  test.each([
    ['beacon from 10.1.2.3', 'private'],
    ['src:198.51.100[.]7', 'own-network'],
    ['what hit dc1.acme.local?', 'internal-name'],
    ['host:dc1.acme.corp', 'internal-name'],
    ['\\\\files.acme.lan\\share', 'internal-name'],
    ['amy@acme.corp phishing', 'internal-name'],
    ['http://intranet/login', 'internal-name'],
    ['DC1.Acme.Local', 'internal-name'],
    ['fd00::1 beacon', 'unique-local'],
    ['DC01.CORP.Acme', 'internal-name'],
    ['{dc01.corp} dc01.corp$', 'internal-name'],
    ['10.1.2.*', 'private'],
    ['192.168.x.x', 'private'],
    ['dc01%2Eexample%2Ecom', 'own-domain'],
    ['(VPN.Example.com)', 'own-domain'],
    ['example.com.pdf', 'own-domain'],
  ])('“%s” is withheld as %s', (text, rule) => expect(guardSearch(text, own).rule).toBe(rule));

  test.each([
    ['Qilin  ransomware', 'Qilin ransomware'],
    ['mimikatz.exe in Node.js 20.1, e.g. APT-28', 'mimikatz.exe in Node.js 20.1, e.g. APT-28'],
    ['see hxxps://amy:pw@login.example[.]net/reset?u=amy now', 'see login.example.net now'],
    ['Trojan.Emotet T1059.001 2001:db8::1', 'Trojan.Emotet T1059.001 2001:db8::1'],
    ['from amy.page@example.org', 'from example.org'],
    ['203.0.113.44:8443 cve-2031-1044', '203.0.113.44 CVE-2031-1044'],
  ])('“%s” is sent as “%s”', (typed, text) => expect(guardSearch(typed, own)).toEqual({ text, unsure: [] }));

  test.each(['win.qakbot', 'ntds.dit', 'web.config', 'elf.mirai', 'sam.hiv2'])('“%s” only looks like a host', (word) =>
    expect(guardSearch(`about ${word}.`, own)).toEqual({ text: `about ${word}.`, unsure: [word] }),
  );
});

test.each([
  [{ from: '2031-02-30' }, /“2031-02-30” is not a date/],
  [{ from: '2031-02-02', to: '2031-02-01' }, /after the last/],
  [{ regionCode: ['France'] }, /“France” is not a two-letter/],
])('the search %j is refused with its cause', (search, cause) => expect(faultIn(search)).toMatch(cause));

test.each([
  ['org', 'Meta Platforms, Inc.', ['Meta Platforms, Inc.']],
  ['org', 'Sample Co., Ltd.; University of Example, Lisbon ;', ['Sample Co., Ltd.', 'University of Example, Lisbon']],
  ['actor', 'APT28, APT29', ['APT28', 'APT29']],
  ['region', 'Korea, Republic of, Japan', ['Korea, Republic of', 'Japan']],
  ['industry', 'Oil, Gas and Energy;', ['Oil, Gas and Energy']],
])('the %s filter reads “%s” as it is meant, also when it is shown again', (filter, typed, values) => {
  expect(splitValues(filter, typed)).toEqual(values);
  expect(splitValues(filter, joinValues(filter, values))).toEqual(values);
});

test('any search comes back from its route as it went in', () => {
  const text = fc.string({ unit: 'grapheme', minLength: 1 }).filter((each) => each === each.trim());
  const search = fc.record(
    { query: text, actor: fc.array(text, { minLength: 1 }), hasCves: fc.constant(true), cursor: text },
    { requiredKeys: [] },
  );
  const property = fc.property(search, fc.integer({ min: 1, max: 99 }), (wanted, page) => {
    expect(hashToRoute(routeToHash({ view: 'reports', search: wanted, page }))).toEqual({
      view: 'reports',
      search: wanted,
      page,
    });
  });
  fc.assert(property, { seed: 1 });
});

describe('links to other sites', () => {
  const ownPivots = [
    { name: 'SIEM', template: 'https://siem.example.com/?q={value}', kinds: ['ip', 'domain'] },
    { name: 'Cloud', template: 'https://tool.example.net/{type}/{value}', kinds: ['ip'] },
  ];
  const links = (typed) =>
    Object.fromEntries(
      pivotsFor(readIndicators(typed)[0], { ...own, hiddenPivots: ['Shodan'], ownPivots }).map(({ name, href }) => [
        name,
        href,
      ]),
    );

  test('fit the type, and leave out the hidden ones', () => {
    expect(links('[2001:db8::1]:443')).toMatchObject({
      Cloud: 'https://tool.example.net/ipv6/2001:db8::1',
      AbuseIPDB: 'https://www.abuseipdb.com/check/2001:db8::1',
    });
    expect(links('203.0.113.44')).not.toHaveProperty('Shodan');
    expect(Object.keys(links('CVE-2031-1044'))).toEqual(['AlienVault OTX', 'NVD', 'CVE.org']);
  });

  test('hold only the host of a URL', () =>
    expect(links('https://amy:pw@login.example.net/reset?u=amy')).toEqual(links('login.example.net')));

  test('take an internal value only to an internal site', () =>
    expect(links('10.0.0.1')).toEqual({ SIEM: 'https://siem.example.com/?q=10.0.0.1' }));

  test.each([
    ['https://siem.example.com/', /needs \{value\}/],
    ['javascript:alert({value})', /must start with/],
    ['https://{value}/', /part of the host/],
    ['https://siem.example.com{value}', /part of the host/],
  ])('the template %s is refused', (template, cause) => expect(templateFault(template)).toMatch(cause));
});
