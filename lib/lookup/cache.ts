// The answers of remote sources. Those from a private window stay in memory.
import { get, getMany, promisifyRequest } from 'idb-keyval';
import { formatIndicator, type Indicator } from '@/lib/finder';
import type { Evidence } from '@/lib/intel/findings';
import type { Settings } from '@/lib/platform/settings/schema';
import { keysUnder, openDatabase, transact } from '@/lib/platform/storage/database';
import { privateStore } from '@/lib/platform/storage/session';
import { convertFormat1 } from './cache-format-1';
import { answersIn, editCache, putAnswer, type CachedAnswer, type CacheSize } from './cache-records';
import { trim } from './cache-trim';
import { evidenceId } from './evidence';

const MOST_PRIVATE_ANSWERS = 500;
/** For more values than this, it is quicker to read which are cached at all. */
const MANY = 10;

const database = openDatabase('cache');
const inMemory = privateStore<CachedAnswer[]>('cache');

let converted: Promise<void> | undefined;
/** With a full disk, older answers wait for the next start, and the cache works without them. */
const ready = () => (converted ??= convertFormat1(database).catch(() => undefined));

/** Spares the disk a read for each of a page's many values that were never looked up. It may hold deleted values. */
let storedValues: Promise<Set<string>> | undefined;
const valuesOnDisk = () =>
  (storedValues ??= database('readonly', (records) => promisifyRequest(records.getAllKeys(keysUnder('value')))).then(
    (keys) => new Set(keys.map((key) => (Array.isArray(key) ? String(key[1]) : ''))),
  ));

/** Gives a function from a value to its answers. A private window may read the disk, since that changes nothing there. */
export async function readCache(
  subjects: readonly Indicator[],
  isPrivate: boolean,
): Promise<(subject: Indicator) => CachedAnswer[]> {
  await ready();
  const values = [...new Set(subjects.map(formatIndicator))];
  const onDisk = values.length > MANY ? await valuesOnDisk() : undefined;
  const stored = await getMany(
    values.filter((value) => onDisk?.has(value) ?? true).map((value) => ['value', value]),
    database,
  );
  const answers = [...stored.flatMap(answersIn), ...((isPrivate && (await inMemory.get('all'))) || [])];
  const byValue = Map.groupBy(answers, ({ subject }) => formatIndicator(subject));
  return (subject) => (byValue.size && byValue.get(formatIndicator(subject))) || [];
}

/** Stores the answers that one reply gave. The first is the answer to the question that was asked. */
export async function writeCache(
  answers: readonly Evidence[],
  raw: string | undefined,
  isPrivate: boolean,
  settings: Settings,
): Promise<void> {
  const [first] = answers;
  if (!first) return;
  // One huge reply must not push out every other answer, so past a quarter of the cache only its verdict is kept.
  const kept = !isPrivate && raw && raw.length <= (settings.cacheMegabytes * 1e6) / 4 ? raw : undefined;
  const reply = kept && `${evidenceId(first)} ${first.assessment.checkedAt}`;
  const cached = answers.map((answer, at) => ({
    ...answer,
    reply,
    isCopy: at > 0,
    bytes: new Blob([JSON.stringify(answer), (!at && kept) || '']).size,
  }));
  if (isPrivate) {
    const replaced = new Set(cached.map(evidenceId));
    return inMemory.update('all', (all = []) =>
      [...all.filter((each) => !replaced.has(evidenceId(each))), ...cached].slice(-MOST_PRIVATE_ANSWERS),
    );
  }
  await ready();
  const { bytes } = await editCache(database, async (records, size) => {
    for (const answer of cached) await putAnswer(records, size, answer);
    if (reply) records.put(kept, ['reply', reply]);
  });
  for (const { subject } of answers) (await storedValues)?.add(formatIndicator(subject));
  if (bytes > settings.cacheMegabytes * 1e6) fitCache(settings).catch(() => undefined);
}

export const readRaw = async ({ reply }: CachedAnswer): Promise<string | undefined> =>
  (reply && (await get<string>(['reply', reply], database))) || undefined;

/** Makes the cache fit its limit, and gives its size. */
export async function fitCache(settings: Settings): Promise<CacheSize> {
  await ready();
  await navigator.locks.request('cache-trim', () => trim(database, settings));
  return editCache(database);
}

/** When the user last cleared the cache. No answer from before that is current, wherever a copy of it is kept. */
export const clearedAt = async (): Promise<number> => Number(await get('cleared', database)) || 0;

export async function clearCache(): Promise<void> {
  await inMemory.clear();
  await transact(database, (records) => {
    records.clear();
    records.put(Date.now(), 'cleared');
  });
}
