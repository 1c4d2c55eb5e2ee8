// Makes a cache fit that has outgrown its limit. It works in short transactions, so that no answer waits for it.
import { promisifyRequest } from 'idb-keyval';
import { isThreat } from '@/lib/intel/verdict';
import { HOUR_MS } from '@/lib/intel/durations';
import type { Settings } from '@/lib/platform/settings/schema';
import type { Database } from '@/lib/platform/storage/database';
import { answersIn, deleteValue, editCache, sizeOf, type CachedAnswer } from './cache-records';

/** Trimming reads every record, so it makes room for many more answers at once. */
const TRIM_TO = 0.9;
const READ_AT_ONCE = 40;
const DELETED_AT_ONCE = 10;

type Value = { key: IDBValidKey; rank: number; answers: number; bytes: number };

/** Recent threats go last: a list may still hold an older Benign for the same value, which would turn green again. */
const rankOf = (answers: CachedAnswer[], { cacheHours }: Settings) =>
  Math.max(
    0,
    ...answers.map(
      ({ assessment: { checkedAt, verdict } }) => checkedAt + (isThreat(verdict) ? cacheHours.benign * HOUR_MS : 0),
    ),
  );

async function readValues(database: Database, settings: Settings): Promise<Value[]> {
  const values: Value[] = [];
  for (;;) {
    const rest = IDBKeyRange.bound(values.at(-1)?.key ?? ['value'], ['value', []], true);
    const [keys, stored] = await database('readonly', (records) =>
      Promise.all([
        promisifyRequest(records.getAllKeys(rest, READ_AT_ONCE)),
        promisifyRequest(records.getAll(rest, READ_AT_ONCE)),
      ]),
    );
    if (!keys.length) return values;
    for (const [at, key] of keys.entries()) {
      const answers = answersIn(stored[at]);
      values.push({ key, rank: rankOf(answers, settings), ...sizeOf(answers) });
    }
  }
}

export async function trim(database: Database, settings: Settings): Promise<void> {
  const limit = settings.cacheMegabytes * 1e6;
  const before = await editCache(database);
  if (before.bytes <= limit) return;
  const values = (await readValues(database, settings)).toSorted((a, b) => a.rank - b.rank);
  const total = (name: 'answers' | 'bytes') => values.reduce((sum, value) => sum + value[name], 0);
  // Damaged records are still in the stored size. It can be put right only if nothing was written meanwhile.
  let { bytes } = await editCache(database, async (_, size) => {
    if (size.bytes === before.bytes) Object.assign(size, { answers: total('answers'), bytes: total('bytes') });
  });
  for (let at = 0; at < values.length && bytes > limit * TRIM_TO; at += DELETED_AT_ONCE) {
    ({ bytes } = await editCache(database, async (records, size) => {
      const batch = values.slice(at, at + DELETED_AT_ONCE);
      const stored = await Promise.all(batch.map(({ key }) => promisifyRequest(records.get(key))));
      for (const [place, { key, rank }] of batch.entries()) {
        const answers = answersIn(stored[place]);
        // A value that has had a new answer meanwhile stays.
        if (size.bytes > limit * TRIM_TO && rankOf(answers, settings) <= rank) deleteValue(records, size, key, answers);
      }
    }));
  }
}
