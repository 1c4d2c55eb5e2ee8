// Each answer is a small summary, which marks and cards read, and the raw reply from which it can be rebuilt.
import { clear, createStore, get, getMany, promisifyRequest } from 'idb-keyval';
import { formatIndicator } from '@/lib/finder';
import { checkedAt, isAnswer, type Cached } from './freshness';
import { isOutcome } from '@/lib/intel/shapes';
import type { Question } from '@/lib/sources/threatbook/query';
import type { Settings } from '@/lib/platform/settings/schema';
import { FORMAT_VERSION, privateShelf } from '@/lib/platform/storage/store';

type Summary = { version: number; id: string; bytes: number; outcome: Cached };
type Size = { answers: number; bytes: number };

/** Trimming reads every summary, so it makes room for many more answers at once. */
const TRIM_TO = 0.9;
const MOST_PRIVATE_ANSWERS = 500;

const store = createStore('cache', 'records');
const inMemory = privateShelf<Summary[]>('cache');
const summaries = () => IDBKeyRange.bound(['summary'], ['summary', []]);

/** Spares the disk a read for each of a page's many values that were never looked up. May hold deleted ids. */
let storedIds: Promise<Set<string>> | undefined;
const idsOnDisk = () =>
  (storedIds ??= store('readonly', (records) => promisifyRequest(records.getAllKeys(summaries()))).then(
    (keys) => new Set(keys.map((key) => (Array.isArray(key) ? String(key[1]) : ''))),
  ));

export const cacheId = (address: string, { source, subject, sandbox }: Question): string =>
  `${address} ${source} ${formatIndicator(subject)}${sandbox ? ` ${sandbox}` : ''}`;

const isWhole = (summary?: Summary): summary is Summary =>
  summary?.version === FORMAT_VERSION &&
  typeof summary.bytes === 'number' &&
  isOutcome(summary.outcome) &&
  isAnswer(summary.outcome);

const MANY = 10;

async function readDisk(ids: string[]): Promise<(Summary | undefined)[]> {
  const onDisk = ids.length > MANY ? await idsOnDisk() : undefined;
  return getMany(
    ids.filter((id) => onDisk?.has(id) ?? true).map((id) => ['summary', id]),
    store,
  );
}

/** A private window may read what is on disk: reading changes nothing there. */
export async function readCache(ids: string[], isPrivate: boolean): Promise<Map<string, Cached>> {
  const found = [...(await readDisk(ids)), ...((isPrivate && (await inMemory.get('all'))) || [])]
    .filter(isWhole)
    .toSorted((a, b) => checkedAt(a.outcome) - checkedAt(b.outcome));
  return new Map(found.map(({ id, outcome }) => [id, outcome]));
}

async function trim(records: IDBObjectStore, limit: number): Promise<Size> {
  const all = await promisifyRequest<Summary[]>(records.getAll(summaries()));
  const size = { answers: 0, bytes: 0 };
  let isFull = false;
  for (const { id, bytes } of all.filter(isWhole).toSorted((a, b) => checkedAt(b.outcome) - checkedAt(a.outcome))) {
    isFull ||= size.bytes + bytes > limit * TRIM_TO;
    if (isFull) {
      records.delete(['summary', id]);
      records.delete(['reply', id]);
    } else {
      size.answers += 1;
      size.bytes += bytes;
    }
  }
  return size;
}

/** Changes the cache and its size in one transaction, dropping the oldest answers if it has outgrown its limit. */
function edit({ cacheMegabytes }: Settings, change: (records: IDBObjectStore, size: Size) => Promise<Size> | Size) {
  const limit = cacheMegabytes * 1e6;
  return store('readwrite', async (records) => {
    const before = await promisifyRequest<Size | undefined>(records.get('size'));
    const size = await change(
      records,
      Number.isFinite(before?.bytes) && before ? before : await trim(records, Infinity),
    );
    records.put(size.bytes > limit ? await trim(records, limit) : size, 'size');
    await promisifyRequest(records.transaction);
  });
}

type Entry = { id: string; outcome: Cached; raw: string };

export async function writeCache({ id, outcome, raw }: Entry, isPrivate: boolean, settings: Settings): Promise<void> {
  // One huge reply must not push out every other answer, so past a quarter of the cache only its summary is kept.
  const reply = raw.length > (settings.cacheMegabytes * 1e6) / 4 ? '' : raw;
  const summary = { version: FORMAT_VERSION, id, outcome, bytes: new Blob([id, reply, JSON.stringify(outcome)]).size };
  if (isPrivate) {
    const others = (all: Summary[]) => all.filter((each) => each.id !== id).slice(1 - MOST_PRIVATE_ANSWERS);
    return inMemory.update('all', (all = []) => [...others(all), summary]);
  }
  await edit(settings, async (records, { answers, bytes }) => {
    const old = await promisifyRequest<Summary | undefined>(records.get(['summary', id]));
    records.put(summary, ['summary', id]);
    records.put(reply, ['reply', id]);
    return { answers: answers + (isWhole(old) ? 0 : 1), bytes: bytes + summary.bytes - (isWhole(old) ? old.bytes : 0) };
  });
  (await storedIds)?.add(id);
}

/** The reply as it came, if it was small enough to keep. */
export const readRaw = async (id: string): Promise<string | undefined> =>
  (await get<string>(['reply', id], store)) || undefined;

export const fitCache = (settings: Settings): Promise<void> => edit(settings, (_, size) => size);

export const cacheSize = async (): Promise<Size> => (await get<Size>('size', store)) ?? { answers: 0, bytes: 0 };

export async function clearCache(): Promise<void> {
  await Promise.all([clear(store), inMemory.clear()]);
}
