import { expect, test } from 'vitest';
import { importWarnings } from '@/components/settings/import-warnings';
import { underPolicy } from '@/lib/platform/settings/locks';
import { readPolicy } from '@/lib/platform/settings/policy';
import { readSettings } from '@/lib/platform/settings/schema';

function warnings(stored, settings, managed = {}) {
  const [own, { policy }] = [readSettings(stored), readPolicy(managed)];
  return importWarnings({ settings }, { own, policy, settings: underPolicy(own, policy) });
}
const sites = (level, subdomains = false) => [{ origin: 'https://example.com', subdomains, level }];
const link = (host) => [{ name: 'SIEM', template: `https://${host}/?q={value}`, kinds: ['ip'] }];

test.each([
  [{ defaultLevel: 'off' }, { defaultLevel: 'mark' }, /every site/],
  [{ sites: sites('off') }, { sites: [] }, /Off rule: https:\/\/example.com\./],
  [{ sites: sites('off') }, { sites: sites('mark') }, /Off rule/],
  [{ sites: sites('off'), defaultLevel: 'off' }, { sites: [] }, /Off rule/],
  [{ sites: sites('off', true) }, { sites: sites('off') }, /Off rule: https:\/\/\*\.example.com\./],
  [
    { sites: sites('off', true) },
    { sites: [...sites('off', true), { origin: 'https://hr.example.com', subdomains: false, level: 'mark' }] },
    /Off rule: https:\/\/hr.example.com\./,
  ],
  [{ sites: sites('console') }, { sites: sites('console', true) }, /Console sites: https:\/\/\*\.example.com\./],
  [{ defaultLevel: 'off' }, { sites: sites('mark') }, /become marked/],
  [{ ownDomains: ['example.com'] }, { ownDomains: ['a.example.com'] }, /no longer internal.*example.com/],
  [{ ownNetworks: ['192.0.2.0/24'] }, { ownNetworks: [] }, /192.0.2.0/],
  [{ hoverLooksUp: false }, { hoverLooksUp: true }, /looks it up/],
  [{ hoverKey: 'alt' }, { hoverKey: 'none' }, /no longer needs a key/],
  [{}, { hoverDelayMs: 200 }, /sooner/],
  [{}, { autoCheck: true }, /Automatic/],
  [{}, { autoBudget: 5000 }, /5,000/],
  [{}, { autoCompromise: true }, /compromise/],
  [{ unmarked: ['link'] }, { unmarked: [] }, /Links to other sites/],
  [{ ignored: ['example.net'] }, { ignored: [] }, /No longer ignored: example.net/],
  [{ hiddenPivots: ['Shodan'] }, { hiddenPivots: [] }, /Shodan/],
  [{ ownPivots: link('example.com') }, { ownPivots: link('example.net') }, /SIEM \(https:\/\/example.net/],
  [{ keepsHistory: false }, { keepsHistory: true }, /history/],
  [{}, { cacheHours: { benign: 2000 } }, /longer: benign/],
  [{}, { feeds: { url: { isOn: true } } }, /start to sync: URL feed/],
])('from %j, importing %j warns once, and importing it again does not', (stored, file, words) => {
  expect(warnings(stored, file)).toEqual([expect.stringMatching(words)]);
  expect(warnings({ ...stored, ...file }, file)).toEqual([]);
});

test('what a policy locks is not warned of, and what it only covers for now is', () => {
  const managed = { defaultLevel: 'off', autoCheck: false, internalDomains: ['example.com'] };
  const file = { defaultLevel: 'mark', autoCheck: true, ownDomains: [] };
  expect(warnings({ ownDomains: ['example.com'] }, file, managed)).toEqual([
    expect.stringMatching(/only while.*example.com/),
  ]);
});
