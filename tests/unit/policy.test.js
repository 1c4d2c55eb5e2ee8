import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { siteLevel } from '@/lib/platform/settings/levels';
import { underPolicy } from '@/lib/platform/settings/locks';
import { readPolicy } from '@/lib/platform/settings/policy';
import { readSettings } from '@/lib/platform/settings/schema';
import { changesIn, readSettingsFile, settingsFile } from '@/lib/platform/settings/transfer';

const json = (path) => JSON.parse(readFileSync(path, 'utf8'));
const KEYS = Object.keys(json('public/policy-schema.json').properties);

test('the schema, the code and the manual have the same keys', () => {
  const asked = new Set();
  const source = readFileSync('lib/platform/settings/policy.ts', 'utf8');
  for (const [, name] of source.matchAll(/\b(?:one|many|isOn)\('(\w+)'/g)) asked.add(name);
  expect([...asked].toSorted()).toEqual(KEYS.toSorted());
  const manual = readFileSync('docs/deployment.md', 'utf8');
  expect(KEYS.filter((key) => !manual.includes(`\`${key}\``))).toEqual([]);
});

test.each(['chromium', 'firefox'])('the example for %s has no fault', (name) => {
  const example = json(`docs/policy/${name}.json`);
  const [managed] = Object.values(example['3rdparty']?.extensions ?? example.policies['3rdparty'].Extensions);
  expect(readPolicy(managed)).toMatchObject({ key: 'THE_KEY', policy: { faults: [], forbidUploads: true } });
});

test('a key with no address is not used, a misspelt key is named, and an unreadable ban still bans', () => {
  const { policy, key } = readPolicy({ apiKey: 'secret-key', forbidUpload: true, forbidUrlScans: 'yes' });
  expect([key, policy.forbidUrlScans]).toEqual([undefined, true]);
  expect(policy.faults.map((fault) => fault.split(':')[0])).toEqual(['apiKey', 'forbidUrlScans', 'forbidUpload']);
  expect(JSON.stringify(policy)).not.toContain('secret-key');
});

test('any policy at all gives settings that are valid', () => {
  fc.assert(
    fc.property(fc.dictionary(fc.constantFrom(...KEYS), fc.jsonValue()), (managed) => {
      const settings = underPolicy(readSettings(), readPolicy(managed).policy);
      expect(readSettings(settings)).toEqual(settings);
    }),
    { seed: 9, numRuns: 300 },
  );
});

test('a settings file reads back whole, and a bad one is refused with its cause', () => {
  const settings = readSettings({
    ownDomains: ['example.org'],
    sites: [{ origin: 'file://', subdomains: false, level: 'off' }],
  });
  const address = 'https://api.example.com';
  expect(readSettingsFile(settingsFile({ address, settings }))).toEqual({ address, settings });
  const fileWith = (changes) => () => readSettingsFile(settingsFile({ settings: changes }));
  expect(fileWith({ autoBudget: -1 })).toThrow('settings.autoBudget');
  expect(fileWith({ ownDomain: ['example.org'] })).toThrow('ownDomain');
  expect(fileWith({ ownNetworks: ['10.0.0.0/99'] })).toThrow('10.0.0.0/99');
  expect(fileWith({ ownPivots: [{ name: 'x', template: 'javascript:{value}', kinds: [] }] })).toThrow('https://');
  expect(() => readSettingsFile('{"format":')).toThrow('not valid JSON');
  expect(() => readSettingsFile('[]')).toThrow('not a settings file');
});

test('a file from an earlier release is taken, with all that it protected, and leaves a newer feed as it is', () => {
  const [ioc, hash] = [
    { isOn: true, pastDays: 3, keepDays: 30 },
    { isOn: true, pastDays: 2, keepDays: 9 },
  ];
  const older = {
    ownDomains: ['acme', 'gov.uk', 'www.example.org'],
    ownNetworks: ['198.51.100.7/24', '255.255.255.0/32'],
  };
  const own = readSettings({ feeds: { hash }, hoverKey: 'alt' });
  const file = readSettingsFile(settingsFile({ settings: { ...older, feeds: { ioc } } }));
  expect(changesIn(file, own)).toEqual({ ...older, feeds: { ...own.feeds, ioc, hash } });
});

test('a slip in one site rule costs no other, and a level that cannot be read is Off', () => {
  const { policy } = readPolicy({
    sites: [
      { site: 'https://soc.example.org', level: ' Console' },
      { site: 'https://typo.example.org', level: 'of' },
      { URL: 'https://named.example.org', Level: 'OFF' },
      { site: 'https://none.example.org' },
      { site: 'not a site', level: 'console' },
      { site: 'https://twice.example.org', level: 'console' },
      { site: 'https://twice.example.org/', level: 'off' },
      { site: '*://*.bank.example.org/*', level: 'off' },
      { site: '[*.]hr.example.org', level: 'off' },
    ],
  });
  const levelOf = (origin) => siteLevel(underPolicy(readSettings(), policy), origin);
  expect(levelOf('https://soc.example.org')).toBe('console');
  for (const name of ['typo', 'named', 'none', 'twice', 'a.bank', 'a.hr'])
    expect(levelOf(`https://${name}.example.org`), name).toBe('off');
  expect(levelOf('http://a.bank.example.org')).toBe('off');
  expect(policy.faults).toEqual([/“of”/, /no level/, /not a site/].map((words) => expect.stringMatching(words)));
});

test('a value that cannot be read counts as the one that sends least, and is reported', () => {
  const managed = { defaultLevel: 'none', autoCheck: true, autoBudget: -5, listBudget: 'few', lockSites: 'False' };
  const { policy } = readPolicy({ ...managed, apiKey: 'no-address' });
  expect(policy).toMatchObject({ fixed: { defaultLevel: 'off', autoCheck: false }, listBudget: 0, lockSites: false });
  expect(policy.faults.map((fault) => fault.split(':')[0])).toEqual([
    'apiKey',
    'autoBudget',
    'defaultLevel',
    'listBudget',
  ]);
  expect(policy.keys).toEqual(Object.keys(managed).toSorted());
});

test('a doubtful domain or network is reported, and still protects what it did', () => {
  const { policy } = readPolicy({
    internalDomains: ['gov.uk', 'example.org 192.0.2.1'],
    internalNetworks: ['198.51.100.0 255.255.255.0', '192.0.2.0 192.0.2.255'],
  });
  expect(policy).toMatchObject({
    ownDomains: ['gov.uk', 'example.org'],
    ownNetworks: ['198.51.100.0/24', '192.0.2.0/32', '192.0.2.255/32'],
    faults: [/public suffix/, /is an address/, /is unclear/].map((words) => expect.stringMatching(words)),
  });
});
