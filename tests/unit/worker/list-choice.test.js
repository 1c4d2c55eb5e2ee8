import { expect, vi } from 'vitest';
import { applyChanges } from '@/lib/features/lists/changes';
import { createDraft } from '@/lib/features/lists/editing';
import { logChanges } from '@/lib/features/lists/change-log';
import { readList, storeChosen } from '@/lib/features/lists/store';
import { keyOf } from '@/lib/intel/indicator';
import { gate, indicatorOf, MINUTE, test, until } from './harness.js';

const HOSTS = ['a', 'b', 'c', 'd', 'e'].map((name) => `${name}.example.com`);
const keysOf = (...places) => places.map((at) => keyOf(indicatorOf(HOSTS[at])));
const sent = (service) => service.log.map(({ subject }) => HOSTS.indexOf(subject)).toSorted();
const untick = (id, ...places) => logChanges(id, [{ kind: 'ticks', keys: keysOf(...places), isTicked: false }]);
const check = (worker, id) => worker.ask({ type: 'check-list', id, choice: { mode: 'lookup', scans: false }, most: 5 });

function draft() {
  const entries = HOSTS.map((host) => ({ indicator: indicatorOf(host), count: 1, sources: [] }));
  return createDraft('Hosts', { entries, remarks: [] });
}

test('a check sends only the named rows, less one that another tab has just unticked', async ({ worker, service }) => {
  const id = await draft();
  await storeChosen(id, keysOf(0, 1, 2));
  await untick(id, 1);
  await check(worker, id);
  await worker.advance(MINUTE);
  expect(sent(service)).toEqual([0, 2]);
});

test('a row that is unticked during a run is not sent', async ({ worker, service }) => {
  const [id, held] = [await draft(), gate()];
  service.script({ until: held.until });
  await check(worker, id);
  await until(() => (vi.advanceTimersByTime(0), service.log.length === 1));
  await untick(id, 1, 4);
  await applyChanges(id);
  held.open();
  await worker.advance(MINUTE);
  expect(sent(service)).toEqual([0, 2, 3]);
  expect((await readList(id)).run).toMatchObject({ state: 'done', done: 3, total: 3 });
});

test('a row that is unticked during a pause is not sent by Resume', async ({ worker, service }) => {
  const id = await draft();
  service.script({ status: 429, msg: 'Beyond daily quotas limitation' });
  await check(worker, id);
  await worker.advance(MINUTE);
  await untick(id, 2, 3);
  await worker.ask({ type: 'command-list', id, command: 'resume' });
  await worker.advance(MINUTE);
  expect(sent(service)).toEqual([0, 0, 1, 4]);
});
