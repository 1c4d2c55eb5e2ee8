// Takes a file in: a copy to send later, its hashes, and what the service knows of them.
import { hashFile } from './hash';
import { deleteCopy, readCopy, storeCopy } from './store';
import { LARGEST_UPLOAD, type FileRecord, type Hashes } from './file';
import type { Cached } from '@/lib/lookup/freshness';
import { postFileNews } from './channel';
import { cacheId, readCache, readRaw, writeCache } from '@/lib/lookup/cache';
import { schedule, type FileJob } from '@/lib/platform/jobs/runner';
import { lookUp } from '@/lib/lookup/resolve';
import { announce } from '@/lib/platform/messages/notices';
import { keepAlive } from '@/lib/platform/gateway/queue';
import { firstUploadOf } from '@/lib/platform/gateway/log';
import { currentSetup } from '@/lib/platform/settings/setup';
import { move } from './records';

/** The file itself follows its announcement at once, or not at all. */
const ARRIVES_WITHIN_MS = 15_000;
/** Copying 100 MB to a slow disk. */
const COPIED_WITHIN_MS = 120_000;

/** Files that have no copy, and are read from where they lie. These do not outlast the worker. */
const handles = new Map<string, Blob>();
const hashing = new Map<string, AbortController>();

export async function announceFile(name: string, size: number): Promise<string> {
  const [id, addedAt] = [crypto.randomUUID(), Date.now()];
  const copy = size === 0 ? 'empty' : size > LARGEST_UPLOAD ? 'too-large' : 'held';
  try {
    await schedule({
      kind: 'file',
      id,
      isPrivate: false,
      name,
      size,
      addedAt,
      copy,
      stage: { name: 'receiving' },
      dueAt: addedAt + ARRIVES_WITHIN_MS,
    });
  } catch {
    throw new Error(
      `“${name}” could not be taken in, because nothing can be stored. The disk may be full: free some space and try again.`,
    );
  }
  announce('files');
  return id;
}

async function copyOf(id: string, file: File): Promise<FileRecord['copy']> {
  try {
    await storeCopy(id, file);
    return 'held';
  } catch {
    // If the file is at fault and not the disk, hashing it fails next and says so.
    return 'no-room';
  }
}

export async function receiveFile(id: string, file: File): Promise<void> {
  const job = await move(id, ['receiving'], {}, COPIED_WITHIN_MS);
  if (!job) return;
  const copy = job.copy === 'held' ? await copyOf(id, file) : job.copy;
  if (copy !== 'held') handles.set(id, file);
  if (await move(id, ['receiving'], { copy, stage: { name: 'hashing' } }, 0)) return;
  handles.delete(id);
  await deleteCopy(id);
}

export const stopHashing = (id: string): void => hashing.get(id)?.abort();

/** Hashes the copy where there is one, so that what was hashed is what would be sent. */
export async function hashStep({ id }: FileJob): Promise<void> {
  const [life, release] = [new AbortController(), keepAlive()];
  hashing.set(id, life);
  const hashes = await navigator.locks
    .request('hashing', { signal: life.signal }, async () => {
      const file = handles.get(id) ?? (await readCopy(id));
      return file && hashFile(file, (share) => postFileNews({ type: 'progress', id, share }), life.signal);
    })
    .catch(() => undefined);
  release();
  hashing.delete(id);
  handles.delete(id);
  if (hashes) return void (await move(id, ['receiving', 'hashing'], { hashes, stage: { name: 'checking' } }, 0));
  await deleteCopy(id);
  await move(id, ['receiving', 'hashing'], { copy: 'deleted', stage: { name: 'unread' } });
}

/** Puts a file's verdict under all three of its hashes, over any "no report" that they had. */
export async function shareVerdict(hashes: Hashes, sandbox?: string, isPartial = false): Promise<Cached | undefined> {
  const { connection, settings } = await currentSetup();
  const idOf = (type: keyof Hashes, run?: string) =>
    cacheId(connection?.address ?? '', { source: 'file', subject: { type, value: hashes[type] }, sandbox: run });
  const from = idOf('sha256', sandbox);
  const cached = (await readCache([from], false)).get(from);
  if (cached?.state !== 'assessed') return undefined;
  const outcome = isPartial ? { ...cached, assessment: { ...cached.assessment, isPartial } } : cached;
  const raw = (await readRaw(from)) ?? '';
  for (const id of [idOf('md5'), idOf('sha1'), idOf('sha256')]) await writeCache({ id, outcome, raw }, false, settings);
  announce('verdicts');
  return outcome;
}

export async function checkStep(job: FileJob): Promise<void> {
  const { id, hashes, size, outcome: before } = job;
  // Every empty file has the same hash, so the answer would say nothing of this one.
  const answer =
    hashes && size > 0
      ? await lookUp(
          { type: 'sha256', value: hashes.sha256 },
          { action: before ? 'refresh' : 'click', isPrivate: false },
        )
      : undefined;
  const firstUpload = job.firstUpload ?? (hashes && (await firstUploadOf(hashes.sha256))) ?? 'never';
  await move(id, ['checking'], { outcome: answer?.findings[0]?.outcome, firstUpload, stage: { name: 'waiting' } });
  if (hashes) await shareVerdict(hashes);
}
