// Plays random sequences of events against the real worker, and after each one compares all surfaces with each other
// and with a simple model of what the service and the feed have said.
import * as fc from 'fast-check';
import { expect } from 'vitest';
import { csvOf } from '@/lib/features/lists/export/files';
import { isThreat, severityRank } from '@/lib/intel/verdict';
import { hashesOf } from '../../stand-in/changes.js';
import { packageOf } from '../../stand-in/feeds.js';
import { stixIndicator } from '../../stand-in/packages.js';
import { HOUR, SECOND, test } from './harness.js';
import { listInFeed } from './support/feeds.js';
import { inFiles, inHistory, onCard, openConsole, saveList } from './support/surfaces.js';

const SEQUENCES = 8;
const EVENTS = 25;
const LIFE_HOURS = { malicious: 24, suspicious: 6, unknown: 2, benign: 24 };

const CONTENT = 'MZ an installer';
const HASHES = hashesOf(CONTENT);
const VALUES = ['198.51.100.7', 'a.example.com', HASHES.sha256];

const value = fc.constantFrom(...VALUES);
const verdict = fc.constantFrom('benign', 'benign', 'benign', 'malicious', 'suspicious', 'unknown');
const event = (name, details, weight = 1) => ({
  weight,
  arbitrary: fc.record({ name: fc.constant(name), ...details }),
});
const anyEvent = fc.oneof(
  event('lookUp', { value, verdict, action: fc.constantFrom('hover', 'click', 'refresh', 'refresh') }, 6),
  event('stopDuringRefresh', { value, verdict, transactions: fc.nat(14) }, 2),
  event('checkList', { verdict }),
  event('wait', { hours: fc.constantFrom(1, 3, 7, 25) }, 2),
  event('clearCache'),
  event('list', { value, verdict: fc.constantFrom('malicious', 'suspicious') }),
  event('revoke', { value }),
  event('stop'),
  event('restartBrowser'),
);

async function setUp(worker, service) {
  /** For each value, the service's last answer and the feed's entry. `isUnsure` is an answer that a stop may have lost. */
  const model = Object.fromEntries(VALUES.map((each) => [each, {}]));
  const say = (each, said) => service.setVerdict(each === HASHES.sha256 ? HASHES : each, said);
  async function answering(said, work, isUnsure) {
    const before = service.log.length;
    for (const each of VALUES) say(each, said);
    await work();
    await worker.advance(SECOND);
    for (const { subject, path } of service.log.slice(before))
      if (model[subject] && !path.includes('/ioc/')) Object.assign(model[subject], { said, at: Date.now(), isUnsure });
  }
  /** The next hourly package holds the change. */
  async function publish(each, more) {
    service.publish('ioc', 'any', packageOf([stixIndicator(each, { modified: new Date().toISOString(), ...more })]));
    await worker.advance(HOUR + SECOND);
    model[each].listed = more.verdict;
  }

  await worker.change({ cacheHours: LIFE_HOURS });
  await listInFeed(worker, service, [stixIndicator('other.example.com')]);
  const [tab, list] = [await openConsole(worker, VALUES), await saveList(worker, VALUES)];
  await answering('benign', () => worker.addFile('setup.exe', CONTENT));

  const events = {
    lookUp: (it) => answering(it.verdict, () => tab.lookUp(it.value, it.action)),
    async stopDuringRefresh(it) {
      let left = it.transactions;
      worker.onTransaction = () => left-- === 0 && worker.stop();
      await answering(it.verdict, () => tab.lookUp(it.value, 'refresh').catch(() => undefined), true);
      worker.onTransaction = undefined;
    },
    checkList: (it) => answering(it.verdict, () => list.check()),
    wait: ({ hours }) => worker.jump(hours * HOUR),
    async clearCache() {
      await worker.ask({ type: 'clear-cache' });
      for (const each of VALUES) model[each] = { listed: model[each].listed };
      await worker.advance(SECOND);
    },
    list: (it) => publish(it.value, { verdict: it.verdict }),
    revoke: (it) => publish(it.value, { revoked: true }),
    stop: () => worker.stop(),
    restartBrowser: () => worker.restartBrowser().then(() => tab.ask({ type: 'greet' })),
  };
  return { model, tab, list, play: (it) => events[it.name](it) };
}

async function compare(worker, { model, tab, list }, each, seen) {
  const card = await onCard(worker, each);
  const { said, at, isUnsure, listed } = model[each];
  const isCurrent = said && Date.now() - at < LIFE_HOURS[said] * HOUR;
  if (listed) expect(severityRank(card.state)).toBeLessThanOrEqual(severityRank(listed));
  if (listed || (!isUnsure && !(isCurrent && said === 'benign'))) expect(card.tone).not.toBe('benign');
  if (isCurrent && !isUnsure && !listed) expect(card).toEqual({ state: said, tone: said });
  seen.add(`${card.state} ${card.qualifier ?? ''}`.trim());

  expect(await tab.markOf(each), 'mark').toBe(card.tone);
  expect(await tab.inPopup(each), 'popup').toEqual(card);
  const line = await list.lineOf(each);
  expect(csvOf([line], { defanged: false }).toLowerCase(), 'export').toContain(line.headline.state.replace('-', ' '));
  const stored = {
    list: line.headline,
    history: (await inHistory(worker, each))?.headline,
    file: each === HASHES.sha256 ? (await inFiles(worker))[0] : undefined,
  };
  for (const [surface, headline] of Object.entries(stored).filter(([, is]) => is)) {
    // Once the cache is cleared, these still have the last answer, which the card does not.
    const knowsMore = (!said || isUnsure) && headline.qualifier === 'last-known';
    if (!knowsMore) expect(headline, surface).toEqual(card);
    else if (isThreat(card.state))
      expect(severityRank(headline.state), surface).toBeLessThanOrEqual(severityRank(card.state));
    else expect(headline.tone, surface).not.toBe('benign');
  }
}

const seen = new Set();
const sequences = fc.sample(fc.array(anyEvent, { minLength: EVENTS, maxLength: EVENTS }), {
  seed: Number(process.env.LOUPE_SEED ?? 17),
  numRuns: SEQUENCES,
});

test.for([...sequences.entries()])(
  'every surface gives the same headline in sequence %#',
  async ([, sequence], { worker, service }) => {
    const scene = await setUp(worker, service);
    for (const [at, it] of sequence.entries()) {
      await scene.play(it);
      await worker.settle();
      for (const each of VALUES)
        await compare(worker, scene, each, seen).catch((error) => {
          error.message += `\nfor ${each} after ${JSON.stringify(sequence.slice(0, at + 1))}`;
          throw error;
        });
    }
  },
);

test('the sequences reach green, stale, listed and unchecked values', () =>
  expect([...seen]).toEqual(
    expect.arrayContaining(['benign', 'benign last-known', 'malicious', 'malicious listed', 'not-checked']),
  ));
