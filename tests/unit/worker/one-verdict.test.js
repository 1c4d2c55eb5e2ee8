// Cases in which two surfaces could disagree, or a doubtful value could look safe.
import { describe, expect } from 'vitest';
import { actionable } from '@/lib/features/lists/export/selection';
import { hashesOf } from '../../stand-in/changes.js';
import { SANDBOXES } from '../../stand-in/details.js';
import { stixIndicator } from '../../stand-in/packages.js';
import { KEYS } from '../../stand-in/service.js';
import { FILES } from '../../stand-in/stories.js';
import { DAY, gate, HOUR, indicatorOf, MINUTE, SECOND, test, until } from './harness.js';
import { listInFeed, setFeed } from './support/feeds.js';
import { inFiles, inHistory, onCard, openConsole, saveList } from './support/surfaces.js';

const RED = { state: 'malicious', tone: 'malicious' };
const GREEN = { state: 'benign', tone: 'benign' };
const OLD_BENIGN = { state: 'benign', tone: 'unknown', qualifier: 'last-known' };
const BENIGN = '192.0.2.53';
const CONTENT = 'MZ an installer';
const HASHES = hashesOf(CONTENT);

const hunted = async (list) => actionable(await list.lines(), { internal: false, benign: false });
const fullReport = (worker, value, more) => worker.ask({ type: 'full-report', indicator: indicatorOf(value), ...more });
const clearCache = (worker) => worker.ask({ type: 'clear-cache' });

test.for(['card', 'list'])(
  'an allow-listed address whose port is a C2 is Malicious and hunted, when the %s asks first',
  async (first, { worker, service }) => {
    const value = '192.0.2.80:8443';
    service.setVerdict(value, 'malicious', { only: '/v1/ioc/query' });
    const list = await saveList(worker, [value, '192.0.2.80']);
    if (first === 'card') await worker.lookUp(value);
    await list.check();
    expect(await onCard(worker, value)).toEqual(RED);
    expect((await list.lines()).map(({ headline }) => headline)).toEqual([RED, GREEN]);
    expect((await hunted(list)).kept).toMatchObject([{ indicator: { port: 8443 } }]);
  },
);

test('showing the open ports does not change the verdict', async ({ worker, service }) => {
  const value = '203.0.113.120';
  service.setVerdict(value, 'benign', { only: '/v1/community/ip' });
  const list = await saveList(worker, [value]);
  await list.check();
  await worker.advance(MINUTE);
  expect((await fullReport(worker, value, { spends: true })).extra.outcome.state).toBe('assessed');
  expect(service.calls().at(-1)).toBe(`/v1/community/ip ${value}`);
  expect([(await onCard(worker, value)).state, (await list.lineOf(value)).verdict]).toEqual([
    'suspicious',
    'Suspicious',
  ]);
});

test.for([
  ['malicious', 'benign'],
  ['benign', 'malicious'],
])(
  'a %s file with a %s run in a second sandbox is Malicious under each hash',
  async ([usual, second], { worker, service }) => {
    const run = SANDBOXES[1];
    service.setVerdict(HASHES, usual);
    service.setVerdict(HASHES, second, { only: run });
    await worker.addFile('setup.exe', CONTENT);
    await worker.advance(MINUTE);
    const report = await fullReport(worker, HASHES.sha256, { run, spends: true });
    expect(report.extra).toMatchObject({ variant: run, outcome: { assessment: { verdict: second } } });
    for (const hash of Object.values(HASHES)) expect(await onCard(worker, hash)).toEqual(RED);
    expect(await inFiles(worker)).toEqual([RED]);
  },
);

describe.each(['console', 'mark'])('a green mark at the level %s', (level) => {
  test.for([
    ['is refreshed to Malicious elsewhere', ({ worker }) => worker.lookUp(BENIGN, 'refresh'), 'malicious'],
    ['expires', ({ worker }) => worker.advance(25 * HOUR), 'unknown'],
    ['expires while the worker is stopped', ({ worker }) => (worker.stop(), worker.advance(25 * HOUR)), 'unknown'],
    ['is cleared from the cache', ({ worker }) => clearCache(worker), null],
  ])('is told when its value %s', async ([, change, tone], { worker, service }) => {
    await worker.setLevel('https://site.example.org', level);
    const frame = worker.frame('https://site.example.org/');
    const peek = () => frame.ask({ type: 'peek', indicators: [indicatorOf(BENIGN)] });
    await frame.lookUp(BENIGN);
    await worker.advance(SECOND);
    expect(await peek()).toEqual(['benign']);
    frame.told.length = 0;
    service.setVerdict(BENIGN, 'malicious');
    await change({ worker });
    await worker.advance(SECOND);
    expect(frame.told).toContainEqual({ type: 'changed', what: 'verdicts' });
    expect(await peek()).toEqual([tone]);
  });
});

describe('a file', () => {
  async function addBenign(worker, service) {
    service.setVerdict(HASHES, 'benign');
    await worker.addFile('setup.exe', CONTENT);
    await worker.advance(SECOND);
    expect(await inFiles(worker)).toEqual([GREEN]);
  }

  test.for(['md5', 'sha1', 'sha256'])(
    'and its copy turn Malicious with their %s',
    async (type, { worker, service }) => {
      await addBenign(worker, service);
      await worker.addFile('copy.exe', CONTENT);
      await worker.advance(MINUTE);
      service.setVerdict(HASHES, 'malicious');
      await worker.lookUp(HASHES[type], 'refresh');
      expect(await inFiles(worker)).toEqual([RED, RED]);
      await clearCache(worker);
      expect(await inFiles(worker)).toEqual([1, 2].map(() => ({ ...RED, qualifier: 'last-known' })));
    },
  );

  test('is not green a day later', async ({ worker, service }) => {
    await addBenign(worker, service);
    await worker.advance(DAY);
    expect(await inFiles(worker)).toEqual([OLD_BENIGN]);
  });

  test('whose analysis has ended stays finished when the cache is cleared', async ({ worker, service }) => {
    const id = await worker.addFile('new.exe', CONTENT);
    await worker.ask({ type: 'upload-file', id, runSeconds: 60 });
    await worker.advance(3 * SECOND);
    service.setVerdict(HASHES, 'malicious');
    await worker.advance(MINUTE);
    await clearCache(worker);
    await worker.advance(HOUR);
    const [file] = await worker.ask({ type: 'files' });
    expect([file.stage.name, file.problem]).toEqual(['done', undefined]);
    expect(await inFiles(worker)).toEqual([{ ...RED, qualifier: 'last-known' }]);
  });
});

describe('the history', () => {
  test('gets a verdict that arrives by polling, and keeps it without the cache', async ({ worker }) => {
    await worker.lookUp(FILES.pending.sha256);
    await worker.advance(MINUTE);
    await clearCache(worker);
    const { headline, was } = await inHistory(worker, FILES.pending.sha256);
    expect([headline.state, was]).toEqual(['suspicious', undefined]);
  });

  test('gets the verdict on an upload', async ({ worker, service }) => {
    const id = await worker.addFile('new.exe', CONTENT);
    await worker.ask({ type: 'upload-file', id, runSeconds: 60 });
    await worker.advance(3 * SECOND);
    service.setVerdict(HASHES, 'malicious');
    await worker.advance(MINUTE);
    expect((await inHistory(worker, HASHES.sha256)).headline).toEqual(RED);
  });

  test.for([0, 25 * HOUR])('shows no green once the cache is cleared, %i ms after a lookup', async (ms, { worker }) => {
    await worker.lookUp(BENIGN);
    await worker.advance(ms);
    await clearCache(worker);
    expect((await inHistory(worker, BENIGN)).headline).toEqual(OLD_BENIGN);
  });

  test('sees no change in a scanned URL whose verdict is the same', async ({ worker }) => {
    const url = 'https://files.example.org/guide.pdf';
    const changes = [];
    for (const look of [
      () => worker.lookUp(url),
      () => worker.ask({ type: 'scan', url, again: false }),
      () => worker.lookUp(url),
      () => clearCache(worker).then(() => worker.lookUp(url)),
    ]) {
      changes.push((await look()).was);
      await worker.advance(MINUTE);
      changes.push((await inHistory(worker, url)).was);
    }
    expect(changes).toEqual(Array(8).fill(undefined));
  });

  test('sees a real change', async ({ worker, service }) => {
    await worker.lookUp(BENIGN);
    await worker.advance(MINUTE);
    service.setVerdict(BENIGN, 'malicious');
    expect((await worker.lookUp(BENIGN, 'refresh')).was.headline).toEqual(GREEN);
    await worker.settle();
    expect(await inHistory(worker, BENIGN)).toMatchObject({ headline: RED, was: { headline: GREEN } });
  });
});

describe('a saved list', () => {
  test('keeps a row’s Malicious when its feed entry ages out', async ({ worker, service }) => {
    await listInFeed(worker, service, [stixIndicator('bad.example.com')], { keepDays: 1 });
    const list = await saveList(worker, ['bad.example.com']);
    await list.check();
    await setFeed(worker, 'ioc', { isOn: false });
    await worker.advance(3 * DAY);
    expect((await onCard(worker, 'bad.example.com')).state).toBe('not-checked');
    expect(await list.lines()).toMatchObject([
      { verdict: 'Malicious (last known)', reason: expect.stringContaining('IOC feed') },
    ]);
  });

  test('leaves an allow-listed value out of hunts a day later too, and says so', async ({ worker }) => {
    const list = await saveList(worker, [BENIGN, '203.0.113.44']);
    await list.check();
    await worker.advance(25 * HOUR);
    expect(await hunted(list)).toMatchObject({ kept: [{ indicator: { value: '203.0.113.44' } }], benign: 1 });
    expect((await list.lineOf(BENIGN)).headline).toEqual(OLD_BENIGN);
  });

  test.for([
    ['Tor Proxy Out', 'Tor exit'],
    ['IDC', 'Data centre'],
    ['Cloud Provider', 'Cloud Provider'],
  ])(
    'names the label %s of an address with no verdict, and exports it as the source wrote it',
    async ([label, plain], { worker, service }) => {
      service.setVerdict('198.51.100.7', 'unknown', { labels: [label] });
      const list = await saveList(worker, ['198.51.100.7']);
      await list.check();
      expect(await list.lines()).toMatchObject([
        { verdict: 'Unknown', reason: `No verdict, labelled ${plain}`, labels: [label] },
      ]);
    },
  );
});

describe('an answer from the free report', () => {
  test.override({ key: KEYS.free });
  const value = '203.0.113.120';

  test('gives way on Refresh once the same key has a better plan', async ({ worker, service }) => {
    service.setVerdict(value, 'benign', { only: '/v1/community/ip' });
    await worker.lookUp(value);
    await worker.lookUp('203.0.113.44');
    service.upgrade(KEYS.free);
    await worker.lookUp(value, 'refresh');
    expect(service.calls().at(-1)).toBe(`/v2/ip/query ${value}`);
    expect((await onCard(worker, value)).state).toBe('suspicious');
    await worker.lookUp('203.0.113.44', 'hover');
    expect(service.calls().at(-1)).toBe('/v2/ip/query 203.0.113.44');
  });

  test('does not outlive the free key', async ({ worker, service }) => {
    service.setVerdict(value, 'benign', { only: '/v1/community/ip' });
    await worker.lookUp(value);
    expect(await onCard(worker, value)).toEqual(GREEN);
    await worker.connect(service, KEYS.premium);
    expect(await onCard(worker, value)).toEqual(OLD_BENIGN);
    await worker.lookUp(value, 'hover');
    expect((await onCard(worker, value)).state).toBe('suspicious');
  });
});

describe('a call that waits in the queue', () => {
  /** Keeps more lookups waiting than the worker sends at once. It gives the function that lets them end. */
  async function fillQueue(worker, service) {
    const held = gate();
    service.holdBack(() => held.until);
    const answers = Array.from({ length: 20 }, (_, at) => worker.lookUp(`198.51.100.${at}`));
    await until(() => service.log.length);
    await waitForQuiet(worker);
    return () => (held.open(), Promise.all(answers));
  }
  /** A message is answered only after the worker has taken up those before it. */
  const waitForQuiet = async (worker) => {
    for (const _ of [1, 2, 3]) await worker.ask({ type: 'status' });
  };

  test.for([
    ['Forget the key', (worker) => worker.ask({ type: 'forget-key' })],
    ['its words become the user’s own', (worker) => worker.change({ ownDomains: ['example.com'] })],
  ])('does not leave after: %s', async ([, change], { worker, service }) => {
    const release = await fillQueue(worker, service);
    const search = worker.ask({ type: 'search-reports', search: { query: 'vpn.example.com' } });
    await waitForQuiet(worker);
    await change(worker);
    await release();
    expect((await search).state).not.toBe('found');
    expect(service.calls().join()).not.toContain('reports');
  });

  test('is made for a click that joined an automatic check with no budget left', async ({ worker, service }) => {
    const tab = await openConsole(worker, []);
    await worker.change({ autoCheck: true, autoBudget: 1 });
    await tab.lookUp('203.0.113.77', 'auto');
    const release = await fillQueue(worker, service);
    const automatic = tab.lookUp('203.0.113.44', 'auto');
    await waitForQuiet(worker);
    const click = tab.lookUp('203.0.113.44', 'click');
    await waitForQuiet(worker);
    await release();
    expect((await automatic).findings[0].outcome).toEqual({ state: 'held', hold: 'budget-spent' });
    expect((await click).findings[0].outcome.assessment.verdict).toBe('malicious');
  });
});
