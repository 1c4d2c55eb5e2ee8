// How the cache lies on disk.
//
// - `['value', <indicator>]` holds every answer about one value, so one read serves all sources and topics.
// - `['reply', <key>]` holds a raw reply, from which the full report is made.
// - `size` is changed in the same transaction as the records that it counts.
import { promisifyRequest } from 'idb-keyval';
import { z } from 'zod';
import { formatIndicator } from '@/lib/finder';
import { evidenceSchema } from '@/lib/intel/schemas';
import { isThreat } from '@/lib/intel/verdict';
import type { Settings } from '@/lib/platform/settings/schema';
import { keysUnder } from '@/lib/platform/storage/database';
import { defineFormat } from '@/lib/platform/storage/store';
import { evidenceId } from './evidence';

/** Trimming reads every record, so it makes room for many more answers at once. */
const TRIM_TO = 0.9;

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

const sizeOf = (answers: readonly CachedAnswer[]): CacheSize => ({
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

/**
 * Drops the oldest values until the rest fits, and gives its size. Recent threats go last: a list may still hold an
 * older Benign for the same value, which would turn green again.
 */
export async function trim(records: IDBObjectStore, { cacheMegabytes, cacheHours }: Settings): Promise<CacheSize> {
  const threatBonus = cacheHours.benign * 3_600_000;
  const values = (await promisifyRequest(records.getAll(keysUnder('value')))).map(answersIn).map((answers) => ({
    answers,
    rank: Math.max(
      ...answers.map(({ assessment: { checkedAt, verdict } }) => checkedAt + (isThreat(verdict) ? threatBonus : 0)),
    ),
  }));
  const size = sizeOf(values.flatMap(({ answers }) => answers));
  if (size.bytes <= cacheMegabytes * 1e6) return size;
  for (const { answers } of values.toSorted((a, b) => a.rank - b.rank)) {
    if (size.bytes <= cacheMegabytes * 1e6 * TRIM_TO) break;
    if (answers[0]) records.delete(['value', formatIndicator(answers[0].subject)]);
    for (const answer of answers) deleteReply(records, answer);
    add(size, sizeOf(answers), -1);
  }
  return size;
}

export const sizeIn = (stored: unknown): CacheSize | undefined => sizeSchema.safeParse(stored).data;
