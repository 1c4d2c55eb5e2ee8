// How the cache lies on disk.
//
// - `['value', <indicator>]` holds every answer about one value, so one read serves all sources and topics.
// - `['reply', <key>]` holds a raw reply, from which the full report is made.
// - `size` is changed in the same transaction as the records that it counts.
import { promisifyRequest } from 'idb-keyval';
import { z } from 'zod';
import { formatIndicator } from '@/lib/finder';
import { evidenceSchema } from '@/lib/intel/schemas';
import { keysUnder, transact, type Database } from '@/lib/platform/storage/database';
import { defineFormat } from '@/lib/platform/storage/store';
import { evidenceId } from './evidence';

const answerSchema = evidenceSchema.extend({
  /** The key of the raw reply, if that was small enough to keep. */
  reply: z.string().optional(),
  /** The reply was to another question, whose answer owns it and counts its bytes. */
  isCopy: z.boolean().optional(),
  bytes: z.number(),
});
export type CachedAnswer = z.output<typeof answerSchema>;

const valueFormat = defineFormat(z.object({ answers: z.array(answerSchema) }));
export const answersIn = (stored: unknown): CachedAnswer[] => valueFormat.read(stored)?.answers ?? [];

const sizeSchema = z.object({ answers: z.number(), bytes: z.number() });
export type CacheSize = z.output<typeof sizeSchema>;

export const sizeOf = (answers: readonly CachedAnswer[]): CacheSize => ({
  answers: answers.filter(({ isCopy }) => !isCopy).length,
  bytes: answers.reduce((sum, { bytes }) => sum + bytes, 0),
});

function add(size: CacheSize, more: CacheSize, sign = 1): void {
  size.answers += sign * more.answers;
  size.bytes += sign * more.bytes;
}

const deleteReply = (records: IDBObjectStore, { reply, isCopy }: CachedAnswer) =>
  reply && !isCopy && records.delete(['reply', reply]);

/** Stores an answer in the place of the one to the same question, and keeps `size` up to date. */
export async function putAnswer(records: IDBObjectStore, size: CacheSize, answer: CachedAnswer): Promise<void> {
  const key = ['value', formatIndicator(answer.subject)];
  const before = answersIn(await promisifyRequest(records.get(key)));
  const replaced = before.filter((each) => evidenceId(each) === evidenceId(answer));
  for (const old of replaced) if (old.reply !== answer.reply) deleteReply(records, old);
  records.put(valueFormat.write({ answers: [...before.filter((each) => !replaced.includes(each)), answer] }), key);
  add(size, sizeOf(replaced), -1);
  add(size, sizeOf([answer]));
}

/** Deletes all that is cached about one value, and keeps `size` up to date. */
export function deleteValue(records: IDBObjectStore, size: CacheSize, key: IDBValidKey, answers: CachedAnswer[]): void {
  records.delete(key);
  for (const answer of answers) deleteReply(records, answer);
  add(size, sizeOf(answers), -1);
}

/** Changes the cache and its size in one transaction. A size that is missing or damaged is counted again. */
export const editCache = (
  database: Database,
  change?: (records: IDBObjectStore, size: CacheSize) => Promise<void>,
): Promise<CacheSize> =>
  transact(database, async (records) => {
    const size =
      sizeSchema.safeParse(await promisifyRequest(records.get('size'))).data ??
      sizeOf((await promisifyRequest(records.getAll(keysUnder('value')))).flatMap(answersIn));
    await change?.(records, size);
    if (size.bytes > 0) records.put(size, 'size');
    else records.delete('size');
    return size;
  });
