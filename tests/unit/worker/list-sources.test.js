import { expect } from 'vitest';
import { callsBySource } from '@/lib/features/lists/cost';
import { readList } from '@/lib/features/lists/store';
import { BAD } from '../../stand-in/source-stories.js';
import { DAY, HOUR, indicatorOf, MINUTE } from './harness.js';
import { setOptions, test } from './support/sources.js';
import { LOOKUP, saveList } from './support/surfaces.js';

const ADDRESSES = Array.from({ length: 10 }, (_, at) => `192.0.2.${at + 1}`);
const statesOf = async ({ id }) => {
  const { state, lanes } = (await readList(id)).run;
  return {
    state,
    ...Object.fromEntries(Object.entries(lanes).map(([name, lane]) => [name, `${lane.state} ${lane.done}`])),
  };
};

test('a run asks the chosen sources for what the preview said, each at its own pace', async ({
  worker,
  service,
  sources,
}) => {
  await sources.connect(worker);
  await worker.advance(MINUTE);
  const list = await saveList(worker, [...ADDRESSES, BAD.url, '10.0.0.1']);
  const choice = { ...LOOKUP, scans: true, sources: ['virustotal', 'urlhaus'] };
  expect(callsBySource(await list.rows(), choice)).toEqual({ virustotal: 12, urlhaus: 11 });
  await worker.ask({ type: 'check-list', id: list.id, choice, most: 23 });
  await worker.advance(MINUTE / 2);
  expect(await statesOf(list)).toEqual({ state: 'running', virustotal: 'running 4', urlhaus: 'done 11' });
  await worker.restartBrowser();
  await worker.advance(3 * MINUTE);
  expect(await statesOf(list)).toMatchObject({ state: 'done', virustotal: 'done 12' });
  expect([sources.log.length, service.log.length]).toEqual([23, 0]);
  expect(JSON.stringify(sources.log)).not.toContain('verify');
  expect((await list.lineOf(BAD.url)).statements.map(({ source }) => source)).toEqual(
    expect.arrayContaining(['VirusTotal', 'URLhaus']),
  );
});

test('a source that is spent or paused stops no other, and goes on by itself when resumed', async ({
  worker,
  sources,
}) => {
  await sources.connect(worker, ['abuseipdb', 'virustotal']);
  sources.play('abuseipdb', 'spent quota');
  const list = await saveList(worker, ADDRESSES);
  const command = (name, source) => worker.ask({ type: 'command-list', id: list.id, command: name, source });
  await worker.advance(MINUTE);
  await worker.ask({
    type: 'check-list',
    id: list.id,
    choice: { ...LOOKUP, sources: ['threatbook', 'abuseipdb', 'virustotal'] },
    most: 30,
  });
  await worker.advance(MINUTE / 2);
  await command('pause', 'virustotal');
  await worker.advance(HOUR);
  expect(await statesOf(list)).toEqual({
    state: 'paused',
    threatbook: 'done 10',
    abuseipdb: 'paused 0',
    virustotal: 'paused 4',
  });

  sources.play('abuseipdb');
  await command('resume', 'abuseipdb');
  await worker.advance(MINUTE);
  expect(await statesOf(list)).toMatchObject({ state: 'paused', abuseipdb: 'done 10', virustotal: 'paused 4' });
  await command('resume');
  await worker.advance(3 * MINUTE);
  expect((await readList(list.id)).run).toMatchObject({ state: 'done', done: 30, total: 30 });
});

test('with no ThreatBook key, a list and a watch use the other sources', async ({ worker, sources }) => {
  await worker.ask({ type: 'forget-key' });
  await sources.connect(worker, ['abuseipdb']);
  await setOptions(worker, 'abuseipdb', { onHover: true });
  const list = await saveList(worker, [BAD.scanner, ADDRESSES[0], 'CVE-2031-1044']);
  await list.check();
  expect(await statesOf(list)).toEqual({ state: 'done', abuseipdb: 'done 2' });
  expect((await list.lineOf(BAD.scanner)).reason).toMatch(/^AbuseIPDB: score 100, 12 reports/);

  await worker.ask({ type: 'watch-rows', indicators: ADDRESSES.map(indicatorOf) });
  await worker.advance(DAY + MINUTE);
  expect(sources.log).toHaveLength(12);
});
