// The sentence on a card, and what a frame is told about internal values.
import { expect } from 'vitest';
import { commandOf } from '@/components/card/keys';
import { summaryOf } from '@/components/card/summary';
import { headline } from '@/lib/intel/headline';
import { FILES } from '../../stand-in/stories.js';
import { indicatorOf, test } from './harness.js';

async function summary(worker, value) {
  const { findings } = await worker.ask({ type: 'look-up', indicator: indicatorOf(value), action: 'click' });
  return summaryOf(findings, headline(findings, Date.now()));
}

test.for([
  [
    '203.0.113.44',
    { threat: 'Cobalt Strike C2', context: 'Data centre', meaning: expect.stringContaining('may be compromised') },
  ],
  ['203.0.113.77', { threat: 'SSH Brute Force', meaning: expect.stringContaining('attacks from outside') }],
  ['sync.example.net', { context: 'New domain', facts: [expect.stringMatching(/^Registered \d days ago/)] }],
  ['files.example.org', { facts: ['Allow-listed by ThreatBook'], meaning: undefined }],
  ['https://files.example.org/a.exe', { facts: [], meaning: expect.stringContaining('may still be unsafe') }],
  [FILES.unseen.sha256, { meaning: 'No source has a report on it. That does not mean it is safe.' }],
  ['CVE-2031-1044', { facts: ['CVSS 9.8', 'Exploited in the wild'] }],
  ['10.20.4.17', { context: undefined, facts: [], meaning: undefined }],
])('the summary of %s', async ([value, wanted], { worker }) => {
  expect(await summary(worker, value)).toMatchObject(wanted);
});

test('context is never a threat, and never makes a value look safe', async ({ worker, service }) => {
  service.setVerdict('198.51.100.7', 'unknown', { labels: ['Tor Proxy Out'] });
  expect(await summary(worker, '198.51.100.7')).toEqual({
    context: 'Tor exit',
    facts: [],
    meaning: 'No source lists it as a threat. That does not mean it is safe.',
  });
});

test('only a Console site is told the own domains and networks', async ({ worker }) => {
  const own = { ownDomains: ['corp.example.com'], ownNetworks: ['198.51.100.0/24'] };
  const sites = [{ origin: 'https://soc.example.test', subdomains: false, level: 'console' }];
  await worker.ask({ type: 'change-settings', changes: { ...own, sites } });
  const greeting = (url) => worker.frame(url).ask({ type: 'greet' });
  expect((await greeting('https://soc.example.test/')).own).toEqual(own);
  expect(JSON.stringify(await greeting('https://news.example.test/'))).not.toMatch(/corp|198\.51/);
});

test.for([
  [{ key: 'j', code: 'KeyJ' }, 'next'],
  [{ key: 'T', code: 'KeyT' }, 'ticket'],
  [{ key: 'j', code: 'KeyC' }, 'next'],
  [{ key: 'о', code: 'KeyJ' }, 'next'],
  [{ key: '?', code: 'Minus' }, 'help'],
  [{ key: 'j', code: 'KeyJ', repeat: true }, 'next'],
  [{ key: 'a', code: 'KeyA', repeat: true }, undefined],
  [{ key: 'c', code: 'KeyC', ctrlKey: true }, undefined],
  [{ key: 'Tab', code: 'Tab' }, undefined],
])('the key %o means %s', ([press, command]) => expect(commandOf(press)).toBe(command));
