// Takes a file in: a copy to send later, its hashes, and what the service knows of them.
import { problemOf } from '@/lib/intel/findings';
import { remember } from '@/lib/lookup/history';
import { withEvidence } from '@/lib/lookup/evidence';
import { resolveOne } from '@/lib/lookup/resolve';
import { firstUploadOf } from '@/lib/platform/gateway/log';
import { announce } from '@/lib/platform/messages/notices';
import { currentSetup } from '@/lib/platform/settings/setup';
import { postFileNews } from './channel';
import { LARGEST_UPLOAD, type FileRecord } from './file';
import { hashFile } from './hash';
import { move, nextStepAt, wake } from './records';
import { deleteCopy, readCopy, readFile, storeCopy, storeFile } from './store';

/** Files that have no copy, and are read from where they lie. These do not outlast the worker. */
const handles = new Map<string, Blob>();
const beingCopied = new Set<string>();

export async function announceFile(name: string, size: number): Promise<string> {
  const copy = size === 0 ? 'empty' : size > LARGEST_UPLOAD ? 'too-large' : 'held';
  const file: FileRecord = {
    id: crypto.randomUUID(),
    name,
    size,
    addedAt: Date.now(),
    copy,
    stage: { name: 'receiving' },
    evidence: [],
  };
  try {
    // The job comes first. One that finds no file ends by itself, but a file with no job would never be deleted.
    await wake(file, nextStepAt(file));
    await storeFile(file);
  } catch {
    throw new Error(
      `“${name}” could not be added, because nothing can be stored. The disk may be full: free some space and try again.`,
    );
  }
  announce('files');
  return file.id;
}

export async function receiveFile(id: string, content: File): Promise<void> {
  const file = await readFile(id);
  if (file?.stage.name !== 'receiving') return;
  beingCopied.add(id);
  try {
    // If the file is at fault and not the disk, hashing it fails next and says so.
    const copy =
      file.copy === 'held'
        ? await storeCopy(id, content).then(
            () => file.copy,
            () => 'no-room' as const,
          )
        : file.copy;
    if (copy !== 'held') handles.set(id, content);
    const moved = await move(id, ['receiving'], { copy, stage: { name: 'hashing' } });
    if (moved) return await wake(moved);
    handles.delete(id);
    await deleteCopy(id);
  } finally {
    beingCopied.delete(id);
  }
}

export async function markUnread(id: string): Promise<void> {
  if (await move(id, ['receiving', 'hashing'], { stage: { name: 'unread' } })) {
    await deleteCopy(id);
    await move(id, ['unread'], { copy: 'deleted' });
  }
}

/** Hashes the copy where there is one, so that what was hashed is what would be sent. */
export async function hashStep({ id }: FileRecord, signal: AbortSignal): Promise<void> {
  if (beingCopied.has(id)) return;
  const hashes = await navigator.locks
    .request('hashing', { signal }, async () => {
      const content = handles.get(id) ?? (await readCopy(id));
      return content && hashFile(content, (share) => postFileNews({ type: 'progress', id, share }), signal);
    })
    .catch(() => undefined);
  handles.delete(id);
  await (hashes ? move(id, ['receiving', 'hashing'], { hashes, stage: { name: 'checking' } }) : markUnread(id));
}

export async function checkStep(file: FileRecord): Promise<void> {
  const { id, hashes, size } = file;
  const firstUpload = file.firstUpload ?? (hashes && (await firstUploadOf(hashes.sha256))) ?? 'never';
  // A file that has been checked before has a `firstUpload`, and the user now asks again.
  const again = file.firstUpload !== undefined;
  const ask = { cause: again ? 'refresh' : 'click', again } as const;
  const hash = hashes && size > 0 ? ({ type: 'sha256', value: hashes.sha256 } as const) : undefined;
  // The file does not wait for second opinions. Its entry shows each as it comes.
  if (hash)
    resolveOne(hash, { ask: { ...ask, only: ({ further }) => Boolean(further?.onHover) } }).catch(() => undefined);
  const resolved = hash && (await resolveOne(hash, { ask: { ...ask, only: ({ further }) => !further }, inFull: true }));
  const main = resolved?.findings.find(({ topic }) => topic === 'reputation');
  const problem = main && problemOf(main);
  if (resolved && !problem && (await currentSetup()).settings.keepsHistory)
    await remember(resolved).catch(() => undefined);
  const evidence = withEvidence(file.evidence, resolved?.evidence ?? []);
  await move(id, ['checking'], { evidence, problem, firstUpload, stage: { name: 'waiting' } });
}
