// Lists on disk, in blocks of rows. The worker and the workbench both edit them, each edit in one transaction.
import { get, promisifyRequest, set } from 'idb-keyval';
import { z } from 'zod';
import { keyOf } from '@/lib/intel/indicator';
import { keysUnder, openDatabase, transact } from '@/lib/platform/storage/database';
import { defineFormat } from '@/lib/platform/storage/store';
import type { Change } from './changes';
import { isDraftInput, type DraftInput } from './draft-input';
import type { Intake } from './entry';
import { blockFromFormat1, listFromFormat1 } from './format-1';
import { listSchema, rowSchema, type List, type Row, type Ticks } from './list';

const NEWS = 'lists';
/** Each answer rewrites a block, and each view reads them all. */
const BLOCK = 200;

/** What is stored beside a list's rows, under the key `[kind, list id]` or `[kind, list id, file id]`. */
type Records = {
  ticks: Ticks;
  /** The keys of the rows that the Check button named, on their way to the worker. */
  chosen: string[];
  /** The time of the last change that was applied, for each of the latest tabs. */
  applied: [tab: string, time: number][];
  input: DraftInput;
  /** A dropped file, only until it has been read. */
  file: File;
  /** What a file gave. */
  intake: Intake;
  /** An attachment of a mail, under its SHA-256 in place of a file id. */
  attachment: Blob;
};
const KINDS = [
  'list',
  'rows',
  'notes',
  'change',
  'applied',
  'ticks',
  'chosen',
  'input',
  'file',
  'intake',
  'attachment',
];

const store = openDatabase('lists');
const listFormat = defineFormat(listSchema, [listFromFormat1]);
/** A damaged row is dropped, and costs no other. */
const blockFormat = defineFormat(z.object({ rows: z.array(rowSchema.optional().catch(undefined)) }), [
  blockFromFormat1,
]);

const rowsIn = (stored: unknown): Row[] => blockFormat.read(stored)?.rows.filter((row) => row !== undefined) ?? [];

let outgoing: BroadcastChannel | undefined;
// oxlint-disable-next-line unicorn/require-post-message-target-origin -- A channel has no target origin.
const tellOthers = () => (outgoing ??= new BroadcastChannel(NEWS)).postMessage(null);

export function onListsChange(listener: () => void): () => void {
  const incoming = new BroadcastChannel(NEWS);
  incoming.addEventListener('message', listener);
  return () => incoming.close();
}

const listsIn = async (records: IDBObjectStore): Promise<List[]> =>
  (await promisifyRequest(records.getAll(keysUnder('list')))).flatMap((stored) => listFormat.read(stored) ?? []);

/** The newest first. */
export const readLists = async (): Promise<List[]> =>
  (await store('readonly', listsIn)).toSorted((a, b) => b.createdAt - a.createdAt);

export const readList = async (id: string): Promise<List | undefined> =>
  listFormat.read(await get(['list', id], store));

export const readBlock = async (id: string, at: number): Promise<Row[]> => rowsIn(await get(['rows', id, at], store));

export const readTicks = async (id: string): Promise<Ticks> => (await get(['ticks', id], store)) ?? new Map();
export const storeChosen = (id: string, keys: string[]): Promise<void> => set(['chosen', id], keys, store);

export async function readDraftInput(id: string): Promise<DraftInput | undefined> {
  const input = await get(['input', id], store);
  return isDraftInput(input) ? input : undefined;
}

export const readDraftFile = (id: string, fileId: string): Promise<File | undefined> =>
  get(['file', id, fileId], store);
export const storeDraftFile = (id: string, fileId: string, file: File): Promise<void> =>
  set(['file', id, fileId], file, store);

export const readAttachment = (id: string, sha256: string): Promise<Blob | undefined> =>
  get(['attachment', id, sha256], store);

/** A change in the log of the list `id`. `tab` and `time` give it its place, and tell it from any other. */
export type Logged = { id: string; tab: string; time: number; change: Change };

export async function appendToLog(entries: readonly Logged[]): Promise<void> {
  await store('readwrite', (records) => {
    for (const entry of entries) records.put(entry, ['change', entry.id, entry.time, entry.tab]);
    records.transaction.commit();
    return promisifyRequest(records.transaction);
  });
  tellOthers();
}

export const readLog = (id: string): Promise<Logged[]> =>
  store('readonly', (records) => promisifyRequest(records.getAll(keysUnder('change', id))));

export async function listsWithChanges(): Promise<Set<string>> {
  const keys = await store('readonly', (records) => promisifyRequest(records.getAllKeys(keysUnder('change'))));
  return new Set(keys.flatMap((key) => (Array.isArray(key) ? String(key[1]) : [])));
}

/** The list that a card's "Add to list" adds to. */
export const gatheringId = (): Promise<string | undefined> => get('gathering', store);
export const gatherInto = (id: string): Promise<void> => set('gathering', id, store).then(tellOthers);

/** An edit changes `list` in place. It may await only these functions, or the transaction would end under it. */
export type Edit = {
  list: List;
  read: (at: number) => Promise<Row[]>;
  write: (at: number, rows: Row[]) => void;
  get: <Kind extends keyof Records>(kind: Kind, ...fileId: string[]) => Promise<Records[Kind] | undefined>;
  put: <Kind extends keyof Records>(kind: Kind, value: Records[Kind], ...fileId: string[]) => void;
  /** Without a file id, it removes every record of that kind. */
  remove: (kind: keyof Records, ...fileId: string[]) => void;
  /** Gives the logged changes in order, and empties the log. */
  takeLog: () => Promise<Logged[]>;
  otherLists: () => Promise<List[]>;
  ticksOf: (otherId: string) => Promise<Ticks>;
};

/** The notes of one block, so that a card finds them without reading every row. */
type BlockNotes = { id: string; notes: [key: string, text: string][] };

function indexNotes(records: IDBObjectStore, id: string, at: number, rows: readonly Row[]): void {
  const notes = rows.flatMap(({ indicator, note }): BlockNotes['notes'] => (note ? [[keyOf(indicator), note]] : []));
  if (notes.length) records.put({ id, notes } satisfies BlockNotes, ['notes', id, at]);
  else records.delete(['notes', id, at]);
}

export const readIndexedNotes = (): Promise<BlockNotes[]> =>
  store('readonly', (records) => promisifyRequest(records.getAll(keysUnder('notes'))));

function editOf(records: IDBObjectStore, list: List): Edit {
  const { id } = list;
  return {
    list,
    read: async (at) => rowsIn(await promisifyRequest(records.get(['rows', id, at]))),
    write(at, rows) {
      records.put(blockFormat.write({ rows }), ['rows', id, at]);
      indexNotes(records, id, at, rows);
      list.revisions[at] = (list.revisions[at] ?? 0) + 1;
    },
    get: (kind, ...fileId) => promisifyRequest(records.get([kind, id, ...fileId])),
    put: (kind, value, ...fileId) => void records.put(value, [kind, id, ...fileId]),
    remove: (kind, ...fileId) => void records.delete(keysUnder(kind, id, ...fileId)),
    async takeLog() {
      const changes = await promisifyRequest(records.getAll(keysUnder('change', id)));
      if (changes.length) records.delete(keysUnder('change', id));
      return changes;
    },
    otherLists: async () => (await listsIn(records)).filter((other) => other.id !== id),
    ticksOf: async (otherId) => (await promisifyRequest(records.get(['ticks', otherId]))) ?? new Map(),
  };
}

/** Gives the list as it is afterwards, or nothing if there is none and no `blank` to begin with. */
export async function editList(id: string, change: (edit: Edit) => unknown, blank?: List): Promise<List | undefined> {
  const edited = await transact(store, async (records) => {
    const list = listFormat.read(await promisifyRequest(records.get(['list', id]))) ?? blank;
    if (!list) return undefined;
    await change(editOf(records, list));
    records.put(listFormat.write(list), ['list', id]);
    return list;
  });
  tellOthers();
  return edited;
}

/** Changes rows in some blocks or in all. A row that `change` gives back as it is costs no write. */
export async function changeRows(
  { list, read, write }: Edit,
  change: (row: Row) => Row | undefined,
  blocks: Iterable<number> = list.revisions.keys(),
): Promise<void> {
  for (const at of blocks) {
    const rows = await read(at);
    const changed = rows.map(change);
    if (changed.every((row, place) => row === rows[place])) continue;
    const left = changed.filter((row) => row !== undefined);
    list.size -= rows.length - left.length;
    write(at, left);
  }
}

/** Replaces every row from the block `first` on. */
export async function writeRows({ list, read, write }: Edit, rows: readonly Row[], first = 0): Promise<void> {
  // A block that is no longer needed is emptied and not dropped, so that its revision never starts again from 1.
  for (let from = 0; from < rows.length || first + from / BLOCK < list.revisions.length; from += BLOCK) {
    write(first + from / BLOCK, rows.slice(from, from + BLOCK));
    // Lets the page draw between blocks.
    await read(-1);
  }
}

export async function deleteList(id: string): Promise<void> {
  await store('readwrite', (records) => {
    for (const kind of KINDS) records.delete(keysUnder(kind, id));
    return promisifyRequest(records.transaction);
  });
  tellOthers();
}
