// Format version 1 had one `['summary', id]` record for each endpoint and value. The raw replies stay where they are.
import { promisifyRequest } from 'idb-keyval';
import { z } from 'zod';
import { readIndicators } from '@/lib/finder';
import { bare } from '@/lib/intel/indicator';
import { keysUnder, transact, type Database } from '@/lib/platform/storage/database';
import { evidenceFromFormat1 } from '@/lib/sources/format-1';
import { answersIn, putAnswer, type CachedAnswer } from './cache-records';
import { evidenceId } from './evidence';

const summarySchema = z.object({ id: z.string(), bytes: z.number(), outcome: z.unknown() });

/** An id is the service's address, the endpoint, the value and perhaps a sandbox, with spaces between them. */
function answersOf({
  id,
  bytes,
  outcome,
}: z.output<typeof summarySchema>): (CachedAnswer & { isFallback?: boolean })[] {
  const [address, source = '', value = '', sandbox] = id.split(' ');
  const [found] = readIndicators(value);
  const finding = { source, subject: found && bare(found), sandbox, outcome };
  return evidenceFromFormat1(finding, address).map((evidence, at) => ({
    ...evidence,
    reply: id,
    isCopy: at > 0,
    bytes: at ? 0 : bytes,
  }));
}

/** It is one transaction, so a worker that is stopped in the middle leaves the old records for its next start. */
export async function convertFormat1(database: Database): Promise<void> {
  if (!(await database('readonly', (records) => promisifyRequest(records.count(keysUnder('summary')))))) return;
  await transact(database, async (records) => {
    const stored = await promisifyRequest(records.getAll(keysUnder('summary')));
    const converted = stored
      .flatMap((each) => summarySchema.safeParse(each).data ?? [])
      .map((summary) => ({ summary, answers: answersOf(summary) }));
    // Answers that were stored in the new format meanwhile are newer than any of these.
    const newer = new Set(
      (await promisifyRequest(records.getAll(keysUnder('value')))).flatMap(answersIn).map(evidenceId),
    );
    const better = new Set(
      converted.flatMap(({ answers }) => answers.filter((each) => !each.isFallback).map(evidenceId)),
    );
    const oldestFirst = converted.toSorted(
      (a, b) => (a.answers[0]?.assessment.checkedAt ?? 0) - (b.answers[0]?.assessment.checkedAt ?? 0),
    );
    for (const { summary, answers } of oldestFirst) {
      const kept = answers.filter(
        (each) => !newer.has(evidenceId(each)) && !(each.isFallback && better.has(evidenceId(each))),
      );
      if (!kept.length) records.delete(['reply', summary.id]);
      for (const [at, { isFallback: _, ...answer }] of kept.entries())
        await putAnswer(
          records,
          { answers: 0, bytes: 0 },
          at ? answer : { ...answer, isCopy: false, bytes: summary.bytes },
        );
    }
    records.delete(keysUnder('summary'));
    records.delete('size');
  });
}
