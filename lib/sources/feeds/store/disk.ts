// The feeds' database. Segments are written first and named by a feed's state last, so a package is there whole or not at all.
import { del, get, getMany, promisifyRequest, set } from 'idb-keyval';
import { FEEDS, type Feed } from '@/lib/platform/settings/feeds';
import type { Actor } from '../contents';
import { keysUnder } from '@/lib/platform/storage/database';
import { defineFormat } from '@/lib/platform/storage/store';
import { blankState, feedStateSchema, type FeedState } from '../state';
import { readListStates } from '../lists/state';
import { store, write } from './database';

const stateFormat = defineFormat(feedStateSchema);
const stateIn = (stored: unknown): FeedState => stateFormat.read(stored) ?? blankState();

export const readState = async (feed: Feed): Promise<FeedState> => stateIn(await get(['state', feed], store));

export async function readStates(): Promise<[Feed, FeedState][]> {
  const stored = await getMany(
    FEEDS.map((feed) => ['state', feed]),
    store,
  );
  return FEEDS.map((feed, at) => [feed, stateIn(stored[at])]);
}

export type KeptActor = Actor & { keptFrom: number; origin?: string };

export const readActors = async (feed: Feed): Promise<KeptActor[]> => (await get(['actors', feed], store)) ?? [];

/** A feed that has never been fetched or imported has no record, so that work left over from erasing writes none. */
const isUnused = ({ service, segments, receipts }: FeedState) => !service && !segments.length && !receipts.length;

/** `spent` is the file that this state has taken in. */
export const storeState = (
  feed: Feed,
  state: FeedState,
  { actors, spent }: { actors?: KeptActor[]; spent?: string } = {},
): Promise<void> =>
  write((records) => {
    if (isUnused(state)) return ['state', 'actors'].forEach((kind) => records.delete([kind, feed]));
    records.put(stateFormat.write(state), ['state', feed]);
    if (actors) records.put(actors, ['actors', feed]);
    if (spent) records.delete(['incoming', spent]);
  });

/** Deletes what no feed or list names: the remains of a package that was not applied, and segments that were merged. */
export async function sweep(): Promise<void> {
  const states = [...(await readStates()).map(([, state]) => state), ...(await readListStates())];
  const named = new Set(states.flatMap(({ segments }) => segments.map(({ id }) => id)));
  const keys = await store('readonly', (records) => promisifyRequest(records.getAllKeys(keysUnder('segment'))));
  for (const id of keys.map((key) => (Array.isArray(key) ? String(key[1]) : '')).filter((each) => !named.has(each))) {
    await write((records) => ['block', 'index', 'segment'].forEach((kind) => records.delete(keysUnder(kind, id))));
  }
}

/** A file that waits to be imported. The workbench puts it here, so that the import outlasts the tab and the worker. */
export type Incoming = { id: string; name: string; file: Blob; addedAt: number };

export const storeIncoming = (incoming: Incoming): Promise<void> => set(['incoming', incoming.id], incoming, store);
export const deleteIncoming = (id: string): Promise<void> => del(['incoming', id], store);

/** The first that came, first. */
export const readIncoming = async (): Promise<Incoming[]> =>
  (await store('readonly', (records) => promisifyRequest<Incoming[]>(records.getAll(keysUnder('incoming'))))).toSorted(
    (a, b) => a.addedAt - b.addedAt,
  );
