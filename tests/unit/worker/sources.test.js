import { describe, expect } from 'vitest';
import { lineOf } from '@/components/card/line';
import { cardNotes } from '@/components/card/notes';
import { findingsWords } from '@/lib/features/lists/export/statement-words';
import { BAD, enginesReply, mispAttribute, mispReply, scoreReply } from '../../stand-in/source-stories.js';
import { threatFoxRow, urlId } from '../../stand-in/source-stories.js';
import { FAILURES, keyOf, SOURCE_IDS } from '../../stand-in/sources.js';
import { databasesInUse, DAY, gate, HOUR, indicatorOf, MINUTE, SECOND, until } from './harness.js';
import { shownFor, wordsOf } from './support/lists.js';
import { askOf, outcomeOf, setOptions, test } from './support/sources.js';
import { openConsole } from './support/surfaces.js';

const NEW = { address: '198.51.100.7', hash: 'ab'.repeat(32), domain: 'new.example.com' };
const valueFor = (id, values) => (id === 'malwarebazaar' || id === 'urlhaus' ? values.hash : values.address);
const verdictOf = async (worker, value, id) => outcomeOf(await askOf(worker, value, id), id).assessment.verdict;

describe.for(SOURCE_IDS)('%s', (id) => {
  test.override({ key: null });

  test('answers with no ThreatBook key, once, and “not found” is Unknown', async ({ worker, sources }) => {
    await sources.connect(worker, [id]);
    const bad = valueFor(id, { ...BAD, address: /abuseipdb|greynoise/.test(id) ? BAD.scanner : BAD.address });
    expect(wordsOf(await askOf(worker, bad, id))).toMatch(/^malicious/);
    await worker.restartBrowser();
    expect(wordsOf(await askOf(worker, bad, id))).toMatch(/^malicious/);
    expect(wordsOf(await askOf(worker, valueFor(id, NEW), id))).toBe('unknown');
    expect(sources.told(id)).toEqual([bad, valueFor(id, NEW)]);

    const { parts } = await worker.ask({ type: 'full-report', indicator: indicatorOf(bad) });
    expect(JSON.stringify(parts)).toMatch(/"href":"http/);
    expect(JSON.parse(await worker.ask({ type: 'raw-reply', question: parts[0].question }))).toBeTypeOf('object');
  });

  test('has words and a next step for each failure, and none gives a verdict', async ({ worker, sources }) => {
    await sources.connect(worker, [id]);
    const said = [];
    for (const failure of FAILURES) {
      sources.play(id, failure);
      const answer = await askOf(worker, valueFor(id, NEW), id);
      expect(wordsOf(answer), failure).toBe('not-checked');
      said.push(cardNotes({ indicator: answer.indicator }, answer).map(({ text }) => text));
      await worker.jump(2 * HOUR);
    }
    const kinds = [
      /key.*connect in the settings/,
      /Try again/,
      /Try again|next week|rate limit is not 0/,
      /sign-in page/,
    ];
    expect(said).toEqual(kinds.map((words) => [expect.stringMatching(words)]));
  });

  test('is not connected with a wrong key, and keeps the key that it had', async ({ worker, sources }) => {
    await sources.connect(worker, [id]);
    const connect = (address, key) => worker.ask({ type: 'connect-source', id, address, key });
    expect(await connect(sources.addressOf(id), 'wrong')).toMatchObject({ problem: { kind: 'key-wrong' } });
    await expect(connect(`${sources.addressOf(id)}/elsewhere`, '')).rejects.toThrow('Enter the key');
    expect(wordsOf(await askOf(worker, valueFor(id, NEW), id))).toBe('unknown');
  });
});

test('only MISP is told of a hover, until the user says otherwise', async ({ worker, sources }) => {
  await sources.connect(worker);
  const told = () => [...new Set(sources.log.splice(0).map(({ id }) => id))].toSorted();
  const { offers } = await worker.lookUp(NEW.address, 'hover');
  expect(told()).toEqual(['misp']);
  expect(offers.map(({ id }) => id)).toEqual(['virustotal', 'abuseipdb', 'urlhaus', 'threatfox', 'greynoise']);
  await worker.lookUp(NEW.address, 'refresh');
  expect(told()).toEqual(['misp']);

  await setOptions(worker, 'abuseipdb', { onHover: true });
  await worker.lookUp('192.0.2.9', 'hover');
  expect(told()).toEqual(['abuseipdb', 'misp']);
  await worker.change({ autoCheck: true });
  await (await openConsole(worker, [])).lookUp('192.0.2.10', 'auto');
  expect(told()).toEqual([]);
});

test('a whole URL goes only where the user sends it', async ({ worker, service, sources }) => {
  await sources.connect(worker);
  const url = `${BAD.url}?victim=ann`;
  await askOf(worker, `${url}#top`, ...SOURCE_IDS);
  await worker.lookUp(url, 'refresh');
  expect(sources.told('virustotal')).toContain(urlId(url));
  expect(JSON.stringify([sources.log, service.log, await worker.ask({ type: 'sent-log' })])).not.toMatch(/victim/);

  const scanned = await worker.ask({ type: 'scan', url: BAD.url, again: false, sources: ['urlhaus', 'misp'] });
  expect(outcomeOf(scanned, 'urlhaus').assessment).toMatchObject({ verdict: 'malicious' });
  expect(sources.log.flatMap(({ id, subject }) => (subject === BAD.url ? id : [])).toSorted()).toEqual([
    'misp',
    'urlhaus',
  ]);
  expect(JSON.stringify(service.log)).not.toContain('verify');
});

test('only a MISP that is declared the team’s own is told internal values and whole URLs', async ({
  worker,
  sources,
}) => {
  await worker.change({ ownDomains: ['corp.example.org'] });
  await sources.connect(worker);
  const internal = ['10.1.2.3', 'wiki.corp.example.org', 'https://wiki.corp.example.org/a'];
  for (const value of internal) expect(wordsOf(await askOf(worker, value, ...SOURCE_IDS))).toBe('not-sent');
  expect(sources.log).toEqual([]);

  await sources.connect(worker, ['misp', 'virustotal'], { isOwn: true });
  sources.setStory('misp', internal[0], mispReply(mispAttribute('ip-src', internal[0])));
  const answers = [];
  for (const value of internal) answers.push(await askOf(worker, value, ...SOURCE_IDS));
  expect(answers.map(wordsOf)).toEqual(['malicious', 'unknown', 'unknown']);
  expect(sources.told('misp')).toEqual(internal);
  expect(sources.log.filter(({ id }) => id !== 'misp')).toEqual([]);
  expect(lineOf({ indicator: answers[1].indicator }, answers[1].findings).isInternal).toBe(true);
  expect(cardNotes(answers[1], answers[1])[0].text).toContain('only your team’s own server');
});

test('thresholds decide the verdict, and a new one costs no lookup', async ({ worker, sources }) => {
  await sources.connect(worker, ['virustotal', 'abuseipdb']);
  await setOptions(worker, 'virustotal', { perMinute: 100 });
  const cases = [
    ['virustotal', 'a.example.com', enginesReply(2), 'unknown'],
    ['virustotal', 'b.example.com', enginesReply(3), 'suspicious'],
    ['virustotal', 'c.example.com', enginesReply(4, { reputation: 100 }), 'unknown'],
    ['virustotal', 'd.example.com', enginesReply(5), 'malicious'],
    ['virustotal', NEW.hash, enginesReply(9), 'suspicious'],
    ['abuseipdb', '192.0.2.24', scoreReply(24), 'unknown'],
    ['abuseipdb', '192.0.2.25', scoreReply(25), 'suspicious'],
    ['abuseipdb', '2001:db8::75', scoreReply(75), 'malicious'],
  ];
  for (const [id, value, reply, verdict] of cases) {
    sources.setStory(id, value, reply);
    expect(await verdictOf(worker, value, id), value).toBe(verdict);
  }
  expect(await shownFor(worker, '2001:db8::75')).toBe('malicious inbound-only');
  await setOptions(worker, 'virustotal', { thresholds: { malicious: 2, maliciousFile: 20, suspicious: 10 } });
  expect([await shownFor(worker, 'a.example.com'), await shownFor(worker, NEW.hash)]).toEqual(['malicious', 'unknown']);
  expect(sources.log).toHaveLength(cases.length);
});

test('a few engines do not make a scanner look like a C2, but a listed C2 does', async ({ worker, sources }) => {
  await sources.connect(worker, ['virustotal', 'threatfox']);
  await worker.lookUp(BAD.scanner);
  expect(wordsOf(await askOf(worker, BAD.scanner, 'virustotal'))).toBe('malicious inbound-only');
  sources.setStory('threatfox', BAD.scanner, { query_status: 'ok', data: [threatFoxRow(`${BAD.scanner}:443`, 50)] });
  expect(wordsOf(await askOf(worker, BAD.scanner, 'threatfox'))).toBe('malicious');
});

test('each source has its own cache lifetime, rate limit and daily count', async ({ worker, sources }) => {
  await sources.connect(worker, ['virustotal', 'abuseipdb']);
  await setOptions(worker, 'abuseipdb', { perDay: 3, cacheHours: 1 });
  await worker.advance(MINUTE);
  const askBoth = async (last) => {
    const answer = await askOf(worker, `192.0.2.${last}`, 'virustotal', 'abuseipdb');
    return ['virustotal', 'abuseipdb'].map((id) => outcomeOf(answer, id).problem?.kind ?? 'answered').join(' ');
  };
  const results = [];
  for (const last of [1, 2, 3, 4, 5]) {
    results.push(await askBoth(last));
    worker.stop();
  }
  expect(results).toEqual([
    ...Array(2).fill('answered answered'),
    ...Array(2).fill('answered daily-limit'),
    'rate-limit daily-limit',
  ]);
  await worker.jump(DAY - 2 * MINUTE);
  sources.log.length = 0;
  expect(await askBoth(1)).toBe('answered answered');
  expect(sources.log.map(({ id }) => id)).toEqual(['abuseipdb']);
});

test('a source that asks us to wait is left alone until then', async ({ worker, sources }) => {
  await sources.connect(worker, ['urlhaus']);
  sources.play('urlhaus', 'rate limit');
  for (const value of [NEW.address, NEW.domain]) await askOf(worker, value, 'urlhaus');
  expect(sources.log).toHaveLength(1);
  sources.play('urlhaus');
  await worker.advance(31 * SECOND);
  expect(await verdictOf(worker, BAD.domain, 'urlhaus')).toBe('suspicious');
});

test('a slow source delays no other, however many wait for it', async ({ worker, sources }) => {
  await sources.connect(worker, ['misp']);
  const held = gate();
  sources.play('misp', held);
  const waiting = [1, 2, 3, 4, 5].map((last) => worker.lookUp(`192.0.2.${last}`));
  await until(() => sources.log.length === 4);
  const main = await worker.ask({
    type: 'look-up',
    indicator: indicatorOf(BAD.address),
    action: 'click',
    sources: ['threatbook'],
  });
  expect(wordsOf(main)).toBe('malicious');
  held.open();
  await Promise.all(waiting);
});

test('ThreatFox counts only rows on that very address', async ({ worker, sources }) => {
  await sources.connect(worker, ['threatfox']);
  const cases = {
    '192.0.2.1': [['192.0.2.10:443', '192.0.2.100:80'], 'unknown'],
    '192.0.2.2': [['http://192.0.2.2/gate.php'], 'suspicious'],
    '192.0.2.3': [['192.0.2.33:443', '192.0.2.3:8443'], 'malicious'],
  };
  for (const [value, [iocs, verdict]] of Object.entries(cases)) {
    sources.setStory('threatfox', value, { query_status: 'ok', data: iocs.map((ioc) => threatFoxRow(ioc)) });
    expect(await verdictOf(worker, value, 'threatfox'), value).toBe(verdict);
  }
});

describe('MISP', () => {
  test.for([
    ['another case', ['domain', 'NEW.example.com'], 'malicious'],
    ['a pair', ['domain|ip', 'new.example.com|192.0.2.1'], 'malicious'],
    ['a longer value', ['domain', 'new.example.com.example.net'], 'unknown'],
    ['a file of that name', ['filename|md5', `new.example.com|${'a'.repeat(32)}`], 'unknown'],
    ['a deleted attribute', ['domain', NEW.domain, { deleted: true }], 'unknown'],
    ['no to_ids', ['domain', NEW.domain, { to_ids: false }], 'unknown'],
    ['no threat level', ['domain', NEW.domain, {}, { threat_level_id: '4' }], 'suspicious'],
    ['a false positive', ['domain', NEW.domain, { Sighting: [{ type: '1' }] }], 'suspicious'],
    ['a warning list', ['domain', NEW.domain, { warnings: [{ warninglist_name: 'Top sites' }] }], 'suspicious'],
  ])('with %s', async ([, attribute, verdict], { worker, sources }) => {
    await sources.connect(worker, ['misp']);
    sources.setStory('misp', NEW.domain, mispReply(mispAttribute(...attribute)));
    expect(await verdictOf(worker, NEW.domain, 'misp')).toBe(verdict);
  });

  test('is never sent its own operators', async ({ worker, sources }) => {
    await sources.connect(worker, ['misp'], { isOwn: true });
    for (const end of ['a=1&&!b', 'a=%', 'a=%20b']) await worker.lookUp(`https://${NEW.domain}/?${end}`);
    expect(sources.told('misp')).toEqual([NEW.domain, `https://${NEW.domain}/?a=%20b`]);
  });

  test('leads with no text or name outside Console sites, and its TLP goes into a ticket', async ({
    worker,
    sources,
  }) => {
    await sources.connect(worker, ['misp']);
    sources.setStory('misp', NEW.domain, mispReply(mispAttribute('domain', NEW.domain)));
    sources.setStory('misp', NEW.address, mispReply(mispAttribute('ip-dst', NEW.address, { to_ids: false })));
    const stranger = worker.frame('https://blog.example.net/');
    const answers = [await stranger.lookUp(NEW.domain), await stranger.lookUp(NEW.address)];
    expect(answers.map(wordsOf)).toEqual(['malicious', 'unknown']);
    expect(JSON.stringify(answers)).not.toMatch(/misp|invoice|pebble|tlp|sighting/i);

    const { indicator, findings } = await (await openConsole(worker, [])).lookUp(NEW.domain);
    expect(findingsWords(lineOf({ indicator }, findings))).toMatch(/MISP: Malicious \(TLP:AMBER, “Invoice campaign/);
  });
});

test('a key goes only to its own source, also when a reply quotes it', async ({ worker, service, sources }) => {
  await sources.connect(worker);
  sources.setStory('virustotal', NEW.address, enginesReply(9, { as_owner: `Key ${keyOf('virustotal')}` }));
  const told = [await askOf(worker, NEW.address, ...SOURCE_IDS), await askOf(worker, BAD.hash, ...SOURCE_IDS)];
  for (const type of ['status', 'sent-log', 'export-settings']) told.push(await worker.ask({ type }));
  const question = { source: 'virustotal', topic: 'reputation', subject: indicatorOf(NEW.address), relation: 'exact' };
  told.push(await worker.ask({ type: 'raw-reply', question }));
  expect(told.at(-1)).toContain('Key [key]');
  expect(JSON.stringify(told)).not.toMatch(/stand-in-\w+-key/);
  for (const call of sources.log) expect(JSON.stringify(call).match(/stand-in-\w+-key/g)).toEqual([keyOf(call.id)]);
  for (const id of SOURCE_IDS) expect(JSON.stringify(service.log)).not.toContain(keyOf(id));
  expect(new Set(told[3].map(({ endpoint }) => endpoint))).toEqual(new Set(SOURCE_IDS));
});

test('policy supplies, locks and forbids each source', async ({ worker, sources }) => {
  await sources.connect(worker, ['virustotal', 'urlhaus', 'greynoise']);
  const given = (id, more) => ({ source: id, address: sources.addressOf(id), key: keyOf(id), ...more });
  const policy = {
    sources: [given('abuseipdb', { onHover: true }), given('misp', { onHover: false, ownServer: false })],
  };
  await worker.setPolicy({ ...policy, forbidSources: ['VirusTotal', 'abuse.ch', 'virustotl'] });
  const told = () => [...new Set(sources.log.splice(0).map(({ id }) => id))].toSorted();
  await setOptions(worker, 'misp', { onHover: true });
  await worker.lookUp(NEW.address, 'hover');
  expect(told()).toEqual(['abuseipdb']);
  await askOf(worker, NEW.address, ...SOURCE_IDS);
  expect(told()).toEqual(['greynoise', 'misp']);
  for (const id of ['virustotal', 'threatfox', 'misp'])
    await expect(sources.connect(worker, [id], { isOwn: true })).rejects.toThrow('policy');
  const status = await worker.ask({ type: 'status' });
  expect(status.policy.faults).toEqual([expect.stringContaining('virustotl')]);
  expect(JSON.stringify(status)).not.toContain('stand-in');

  await worker.setPolicy({ ...policy, lockSources: true });
  await askOf(worker, '192.0.2.9', ...SOURCE_IDS);
  expect(told()).toEqual(['abuseipdb', 'misp']);
});

test('a private window leaves no answer and no log line, and erasing leaves no key', async ({ worker, sources }) => {
  await sources.connect(worker);
  const logged = await worker.ask({ type: 'sent-log' });
  const frame = worker.frame('https://blog.example.net/', { isPrivate: true });
  for (const value of [BAD.scanner, BAD.hash]) await askOf(frame, value, ...SOURCE_IDS);
  expect(new Set(sources.log.map(({ id }) => id))).toEqual(new Set(SOURCE_IDS));
  expect(await worker.ask({ type: 'sent-log' })).toEqual(logged);
  expect([await shownFor(worker, BAD.scanner), await shownFor(worker, BAD.hash)]).toEqual(Array(2).fill('not-checked'));

  await askOf(worker, BAD.scanner, ...SOURCE_IDS);
  await worker.ask({ type: 'erase' });
  await worker.settle();
  expect(await databasesInUse()).toEqual([]);
  sources.log.length = 0;
  expect(wordsOf(await askOf(worker, BAD.scanner, ...SOURCE_IDS))).toBe('not-checked');
  expect(sources.log).toEqual([]);
});
