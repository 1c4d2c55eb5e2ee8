// Each file has one job, which takes it from its hashes through its upload, and in the end deletes it.
import { z } from 'zod';
import { problemSchema } from '@/lib/intel/schemas';
import { onAnalysisEnd } from '@/lib/lookup/analysis';
import type { JobKind, Next } from '@/lib/platform/jobs/job';
import { jobsOf } from '@/lib/platform/jobs/runner';
import { loadConnection } from '@/lib/platform/settings/store';
import { evidenceFromFormat1 } from '@/lib/sources/format-1';
import { followUpload, isFollowed, onUploadAnalysed } from './analysis';
import { onFileNews } from './channel';
import { FILE_COMMANDS } from './commands';
import { fileSchema, type FileRecord } from './file';
import { checkStep, hashStep, markUnread, receiveFile } from './intake';
import { listenForNotifications } from './notify';
import { copyExpiresAt, FILE_JOB, move, nextStepAt, recordExpiresAt, wake } from './records';
import { startStep, watchStep } from './sending';
import { deleteCopy, readFile, readFiles, storeFile } from './store';

async function tidy(file: FileRecord): Promise<void> {
  if (Date.now() >= recordExpiresAt(file)) return FILE_COMMANDS.remove(file.id);
  if (file.copy !== 'held' || Date.now() < copyExpiresAt(file)) return;
  await deleteCopy(file.id);
  await move(file.id, [file.stage.name], { copy: 'expired' });
}

async function advance(file: FileRecord, signal: AbortSignal): Promise<void> {
  const { id, stage } = file;
  switch (stage.name) {
    // A file that is still `receiving` was cut off by a stop of the worker. Its copy may be whole all the same.
    case 'receiving':
    case 'hashing':
      return hashStep(file, signal);
    case 'checking':
      return checkStep(file);
    case 'queued':
      return Date.now() < copyExpiresAt(file) ? startStep(file, stage.consent) : FILE_COMMANDS.cancel(id);
    case 'uploading':
      return watchStep(file, stage.consent);
    case 'analysing':
      return (await isFollowed(id)) ? undefined : followUpload(file, stage.consent);
    default:
      return tidy(file);
  }
}

async function planned(id: string): Promise<Next<string>> {
  const file = await readFile(id);
  return file ? { next: file.stage.name, at: nextStepAt(file) } : 'done';
}

/** In format version 1 the file's record was its job, and held one `outcome` with no service address. */
const format1 = fileSchema
  .omit({ evidence: true })
  .extend({ kind: z.literal('file'), outcome: z.looseObject({ problem: problemSchema.optional() }).optional() });

export const fileJob: JobKind<string> = {
  ...FILE_JOB,
  backoff: [0, 0, 5, 30, 120],
  async step({ id }, signal) {
    const file = await readFile(id);
    if (file) await advance(file, signal);
    return planned(id);
  },
  /** A file that keeps stopping the worker is not read again. Any other stage goes on, since its storage may recover. */
  async giveUp({ id }) {
    await markUnread(id);
    return planned(id);
  },
  async fromFormat1(stored) {
    const { data } = format1.safeParse(stored);
    if (!data) return undefined;
    const { kind: _, outcome, ...file } = data;
    const finding = { source: 'file', subject: { type: 'sha256', value: file.hashes?.sha256 }, outcome };
    const evidence = evidenceFromFormat1(finding, (await loadConnection())?.address ?? '');
    await storeFile({ ...file, evidence, problem: outcome?.problem });
    return { id: file.id, state: file.stage.name };
  },
};

/** A record and its job are stored one after the other, and the worker may have been stopped in between. */
async function planFiles(): Promise<void> {
  const stages = new Map((await jobsOf(FILE_JOB)).map(({ id, state }) => [id, state]));
  for (const file of await readFiles())
    if (stages.get(file.id) !== file.stage.name && file.stage.name !== 'receiving') await wake(file);
}

export function startFiles(): void {
  onFileNews((news) => news.type === 'file' && void receiveFile(news.id, news.file));
  onAnalysisEnd(onUploadAnalysed);
  listenForNotifications();
  planFiles().catch(() => undefined);
}
