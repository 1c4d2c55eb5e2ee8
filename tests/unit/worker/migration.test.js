import { clear, createStore, keys, setMany } from 'idb-keyval';
import { expect } from 'vitest';
import { loadProfile, PROFILES } from '../../profiles/load.js';
import { databasesInUse, test } from './harness.js';
import { onCard } from './support/surfaces.js';

const revived = (value) =>
  (value?.$map && new Map(value.$map)) ||
  (value?.$words && Uint32Array.from(value.$words)) ||
  (value?.$blob && new Blob([value.$blob])) ||
  value;

async function restore(worker, databases) {
  await worker.quit();
  for (const name of await databasesInUse()) await clear(createStore(name, 'records'));
  for (const [name, records] of Object.entries(databases))
    await setMany(
      records.map(([key, value]) => [key, revived(value)]),
      createStore(name, 'records'),
    );
}

async function everything(worker) {
  const { settings, hasKey, usage } = await worker.ask({ type: 'status' });
  return {
    settings,
    hasKey,
    calls: usage.calls,
    cards: [await onCard(worker, '203.0.113.44'), await onCard(worker, 'beacon.example.org')],
    cache: await worker.ask({ type: 'cache-size' }),
    history: await worker.ask({ type: 'history', text: '', most: 100 }),
    files: await worker.ask({ type: 'files' }),
    log: (await worker.ask({ type: 'sent-log' })).filter(({ cause }) => cause !== 'sync'),
    jobs: await keys(createStore('jobs', 'records')),
  };
}

test.for(PROFILES)(
  'the profile %s opens the same wherever its first start is stopped',
  { timeout: 60_000 },
  async (name, { worker, service }) => {
    const databases = loadProfile(name, service.address);
    async function start(stopAt) {
      await restore(worker, databases);
      let writes = 0;
      worker.onTransaction = (_, mode) => mode === 'readwrite' && ++writes === stopAt && worker.stop();
      await everything(worker).catch(() => undefined);
      await worker.settle();
      worker.onTransaction = undefined;
      await worker.restartBrowser();
      return { writes, opened: await everything(worker) };
    }

    const { writes, opened } = await start();
    expect(opened).toMatchObject({ hasKey: true, cards: [{ state: 'malicious' }, { qualifier: 'listed' }] });
    expect(Math.min(writes, opened.jobs.length, opened.files.length, opened.cache.answers)).toBeGreaterThan(0);
    for (let stopAt = 1; stopAt <= writes; stopAt++)
      expect((await start(stopAt)).opened, `stopped at write ${stopAt}`).toEqual(opened);
  },
);
