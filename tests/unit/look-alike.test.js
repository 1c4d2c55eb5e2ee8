import { expect, test } from 'vitest';
import { imitatedDomain, unicodeName } from '@/lib/intel/look-alike';

const OWN = ['velmora-works.com', 'corp.quenbrook.co.uk', 'ibx.com'];
const ascii = (name) => new URL(`http://${name}`).hostname;

test.each([
  ...[
    'velmora-w0rks.com',
    'velrnora-vvorks.com',
    'velmoraworks.com',
    'velmora-works.co',
    'mail.velmroa-works.net',
    ascii('vеlmоrа-works.com'),
    'velmora-works-login.com',
    'velmora-works.com.example.net',
    'velmora-works.pages.dev',
  ].map((host) => [host, OWN[0]]),
  ['quenbr00k.com', OWN[1]],
  ['lbx.com', OWN[2]],
])('%s looks like %s', (host, own) => expect(imitatedDomain(host, OWN)).toBe(own));

test.each([
  'velmora-works.com',
  'mail.velmora-works.com',
  'velmora-works.com.mcas.ms',
  'velmora-works.sharepoint.com',
  'www.quenbrook.co.uk',
  'ibm.com',
  'works.com',
  'example.com',
  'velmora-works.local',
])('%s is no look-alike', (host) => expect(imitatedDomain(host, OWN)).toBeUndefined());

test('a punycode name has a Unicode spelling, unless it is broken', () => {
  expect(['xn--bcher-kva.de', 'example.com', 'xn--99999999999999.com'].map(unicodeName)).toEqual([
    'bücher.de',
    undefined,
    undefined,
  ]);
});
