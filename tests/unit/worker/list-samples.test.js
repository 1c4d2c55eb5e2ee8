// Real lists and TAXII replies, which are not ours to keep.
import { existsSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { entriesFor, importFile, shownFor, stateOf, subscribe, test } from './support/lists.js';
import { statusOf } from './support/feeds.js';

test.override({ key: null });

const FOLDER = new URL('../../../../shared/sources/', import.meta.url);
const SKIPPED = 'skipped: ../shared/sources is not there';
const read = (name) => readFileSync(new URL(name, FOLDER));

function samplesOf(prefix) {
  const index = JSON.parse(read('samples/index.json'));
  return (index.samples ?? index).filter(({ file }) => file.startsWith(prefix));
}

async function expectResult(worker, { file, value, expect: { verdict, facts } }, list) {
  if (verdict) expect(await stateOf(worker, value), file).toBe(verdict);
  else expect(await shownFor(worker, value), file).toContain('exploited');
  const entries = await entriesFor(worker, value);
  const days = entries.map(({ facts: { listing } }) => listing.date && new Date(listing.date));
  const said = JSON.stringify([entries, days, list.name]).toLowerCase();
  for (const fact of facts) expect(said, file).toContain(fact.toLowerCase());
}

test('each list gives its expected result', async ({ worker, lists, skip }) => {
  skip(!existsSync(FOLDER), SKIPPED);
  expect(samplesOf('list-').length).toBeGreaterThan(5);
  for (const sample of samplesOf('list-')) {
    const list = await subscribe(worker, lists.put(`/${sample.file}`, read(`samples/${sample.file}`)));
    expect(list.failure, sample.file).toBeUndefined();
    await expectResult(worker, sample, list);
  }
});

test('each TAXII reply gives its expected result', async ({ worker, lists, skip }) => {
  skip(!existsSync(FOLDER), SKIPPED);
  const samples = samplesOf('taxii-');
  const serve = (name, path) => {
    const { file, headers, status } = samples.find((each) => each.file.includes(name));
    return lists.put(path, read(`samples/${file}`), { headers, status });
  };
  const { collections } = JSON.parse(read('samples/taxii-collections.json'));
  const paths = collections.map(({ id }) => `/group/collections/${id}/objects/`);
  const path = paths[collections.findIndex(({ title }) => title.startsWith('High Value'))];
  for (const each of paths) serve('empty', each);
  serve('page-1', path);
  serve('page-2', `${path}?next=${JSON.parse(read('samples/taxii-objects--page-1.json')).next}`);
  const list = await subscribe(worker, serve('collections', '/group/collections/'));
  expect(list.failure).toBeUndefined();
  for (const sample of samples.filter(({ value }) => value)) await expectResult(worker, sample, list);

  const refusing = await subscribe(worker, serve('wrong-accept', '/other/collections/1/objects/'));
  expect(refusing.failure).toEqual({ kind: 'refused', status: 406 });
});

test('each pattern of MISP and OpenCTI is read', async ({ worker, skip }) => {
  skip(!existsSync(FOLDER), SKIPPED);
  await importFile(worker, 'patterns.json', read('stix-patterns.json'));
  expect((await statusOf(worker, 'import')).receipts).toMatchObject([{ unreadable: 0 }]);
  for (const value of ['a'.repeat(64), 'c2.example.com', 'https://example.com/a', '192.0.2.1:4444'])
    expect(await stateOf(worker, value), value).toBe('suspicious');
  expect(await entriesFor(worker, 'b'.repeat(32))).toEqual([]);
});
