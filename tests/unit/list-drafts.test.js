import 'fake-indexeddb/auto';
import * as fc from 'fast-check';
import { clear, createStore, keys } from 'idb-keyval';
import { afterEach, expect, test, vi } from 'vitest';
import { applyChanges } from '@/lib/features/lists/changes';
import { readDraft } from '@/lib/features/lists/drafts';
import { addEntries, createDraft, keepList, removeRows, tidyLists } from '@/lib/features/lists/editing';
import { merged } from '@/lib/features/lists/entry';
import { logChanges } from '@/lib/features/lists/change-log';
import { mergeEdit } from '@/lib/features/lists/notes';
import { readAll } from './intake/taken.js';
import { appendToLog, deleteList, readBlock, readList, readLists, readTicks } from '@/lib/features/lists/store';
import { keyOf } from '@/lib/intel/indicator';

const database = createStore('lists', 'records');
afterEach(() => (vi.useRealTimers(), clear(database)));

const [A, B, C] = ['a.example.com', 'b.example.com', 'c.example.com'];
const entry = (value, more) => ({ indicator: { type: 'domain', value }, count: 1, sources: ['test'], ...more });
const key = (value) => keyOf(entry(value).indicator);
const note = (value, from, to) => ({ kind: 'note', key: key(value), block: 0, from, to });
const untick = (value) => ({ kind: 'ticks', keys: [key(value)], isTicked: false });

async function type(id, from, to) {
  await logChanges(id, [{ kind: 'text', from, to }]);
  await readDraft(id, readAll);
}
async function drop(id, name, content) {
  await logChanges(id, [{ kind: 'add-file', id: name, name }]);
  await readDraft(id, readAll, new Map([[name, new File([content], name)]]));
}
async function removeFile(id, name) {
  await logChanges(id, [{ kind: 'remove-file', id: name }]);
  await readDraft(id, readAll);
}
async function draftOf(text, previous) {
  const id = crypto.randomUUID();
  await logChanges(id, [{ kind: 'start', previous }]);
  await type(id, '', text);
  return id;
}

/** Each row as "value", "-value" if it is unticked, and with ": note". */
async function rowsOf(id) {
  await applyChanges(id);
  const [{ revisions }, ticks] = [await readList(id), await readTicks(id)];
  const rows = (await Promise.all(revisions.map((_, at) => readBlock(id, at)))).flat();
  return rows.map((row) => {
    const isTicked = ticks.get(keyOf(row.indicator)) ?? !row.isLinkOnly;
    return `${isTicked ? '' : '-'}${row.indicator.value}${row.note ? `: ${row.note}` : ''}`;
  });
}
const kindsStored = async () => [...new Set((await keys(database)).map(([kind]) => kind))].toSorted();

test.each([
  ['seen on the proxy', 'proxy', 'seen on the proxy; proxy'],
  ['not blocked', 'blocked', 'not blocked; blocked'],
  ['one; two', 'two', 'one; two'],
  ['one', 'one; two', 'one; two'],
  [undefined, 'one', 'one'],
])('the note “%s” with “%s” added is “%s”', (known, more, both) => {
  expect(merged(entry(A, { note: known }), entry(A, { note: more })).note).toBe(both);
});

test('two people who type at once, and never see each other, both keep every word', () => {
  const keystroke = fc.tuple(fc.constantFrom(0, 1), fc.constantFrom('a', 'b', ' ', 'back'));
  fc.assert(
    fc.property(fc.array(keystroke), (keystrokes) => {
      const fields = ['X', 'Y'];
      let stored = 'X; card; Y';
      for (const [who, pressed] of keystrokes) {
        const from = fields[who];
        fields[who] = pressed === 'back' ? from.slice(0, Math.max(1, from.length - 1)) : from + pressed;
        stored = mergeEdit(stored, { from, to: fields[who] }, '; ');
      }
      expect(stored).toBe(`${fields[0]}; card; ${fields[1]}`);
    }),
  );
});

test.each([
  ['old; card', 'old', '', 'card'],
  ['card; old', 'old', '', 'card'],
  ['card', '', 'c', 'card; c'],
  ['old one', 'old', 'old two', 'old one; old two'],
  ['', 'old', 'older', 'older'],
])('with “%s” stored, changing “%s” to “%s” gives “%s”', (stored, from, to, result) => {
  expect(mergeEdit(stored, { from, to }, '; ')).toBe(result);
});

test('ticks and notes outlast every change of the input, and come back with their row', async () => {
  const id = await draftOf(`${A} ${B}`);
  await logChanges(id, [untick(A), note(A, '', 'ours')]);
  await drop(id, 'more.txt', `${C}\n${A}`);
  expect(await rowsOf(id)).toEqual([`-${A}: ours`, B, C]);
  await type(id, `${A} ${B}`, B);
  await removeFile(id, 'more.txt');
  expect(await rowsOf(id)).toEqual([B]);
  await type(id, B, `${B} ${A}`);
  expect(await rowsOf(id)).toEqual([B, `-${A}: ours`]);
  expect(await readLists()).toMatchObject([{ size: 2 }]);
});

test('a change that a closing tab hands over again is applied only once', async () => {
  const id = await draftOf(A);
  const log = [note(A, '', 'a'), note(A, 'a', 'ab')].map((change, at) => ({ id, tab: 'closed', time: at + 1, change }));
  await appendToLog(log.slice(0, 1));
  await applyChanges(id);
  await appendToLog(log);
  expect(await rowsOf(id)).toEqual([`${A}: ab`]);
});

test('a removed row stays out until it is entered again, and then it is unticked', async () => {
  const id = await draftOf(`${A} ${B}`);
  await removeRows(id, new Set([key(A)]));
  await type(id, `${A} ${B}`, `${A} ${B} ${C}`);
  expect(await rowsOf(id)).toEqual([B, C]);
  await drop(id, 'again.txt', A);
  expect(await rowsOf(id)).toEqual([`-${A}`, B, C]);
});

test('a page’s draft takes more input, keeps its rows and its name, and ticks no mere link', async () => {
  const id = await createDraft('From a page', { entries: [entry(A, { isLinkOnly: true })], remarks: [] });
  await drop(id, 'more.txt', `${A}\n${B}`);
  await addEntries(id, [entry(C, { note: 'from another list' })]);
  await removeFile(id, 'more.txt');
  expect(await rowsOf(id)).toEqual([`-${A}`, `${C}: from another list`]);
  expect((await readList(id)).name).toBe('From a page');
});

test('a note from an imported file that the user has rewritten does not come back', async () => {
  const id = await draftOf('');
  await drop(id, 'old.json', JSON.stringify({ format: 'ioc-loupe-list', indicators: [{ indicator: A, note: 'bad' }] }));
  await logChanges(id, [note(A, 'bad', 'cleared')]);
  await type(id, '', B);
  expect(await rowsOf(id)).toEqual([B, `${A}: cleared`]);
});

test('a list that is started on top of another keeps its unticked rows unticked', async () => {
  const first = await draftOf(`${A} ${B}`);
  await logChanges(first, [untick(A)]);
  await keepList(first, 'Case 1');
  expect(await rowsOf(await draftOf(`${A} ${C}`, first))).toEqual([`-${A}`, C]);
  expect(await rowsOf(await draftOf(A))).toEqual([A]);
});

test('lists get different names, and no name holds a value', async () => {
  for (let turn = 0; turn < 3; turn++) {
    await draftOf(A);
    await drop(await draftOf(''), 'alerts.csv', A);
    await createDraft('From a page', { entries: [entry(A)], remarks: [] });
  }
  const lists = await readLists();
  expect(new Set(lists.map(({ name }) => name)).size).toBe(9);
  expect(lists.filter(({ name, sample }) => name.includes(A) || sample !== A)).toEqual([]);
});

test('a draft goes a day after its last change, unless it has a note, even one that was never applied', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const [, changed, noted] = [await draftOf(A), await draftOf(A), await draftOf(A)];
  await logChanges(noted, [note(A, '', 'half typ')]);
  vi.setSystemTime(Date.now() + 20 * 3_600_000);
  await type(changed, A, B);
  vi.setSystemTime(Date.now() + 20 * 3_600_000);
  await tidyLists();
  expect((await readLists()).map(({ id }) => id).toSorted()).toEqual([changed, noted].toSorted());
  vi.setSystemTime(Date.now() + 90 * 3_600_000);
  await tidyLists();
  expect(await readLists()).toMatchObject([{ id: noted }]);
  expect(await rowsOf(noted)).toEqual([`${A}: half typ`]);
});

test('naming a draft deletes the text that it came from, and deleting it leaves nothing', async () => {
  const id = await draftOf(`password=hunter2 ${A}`);
  await drop(id, 'more.txt', B);
  await logChanges(id, [{ kind: 'text', from: '', to: C }]);
  await expect(keepList(id, 'Case 1')).rejects.toThrow('still being read');
  await readDraft(id, readAll);
  await keepList(id, 'Case 1');
  expect(await kindsStored()).toEqual(['applied', 'list', 'rows']);
  await deleteList(id);
  await logChanges(id, [note(A, '', 'too late')]);
  await tidyLists();
  expect(await kindsStored()).toEqual([]);
  await expect(addEntries(id, [entry(A)])).rejects.toThrow('deleted');
});
