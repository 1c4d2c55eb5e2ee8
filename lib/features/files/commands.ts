// What a file's job does next, and what the user can tell it.
import { deleteAll, deleteCopy } from './store';
import type { FileRecord, RunChoice, Stage } from './file';
import { planFor } from '@/lib/sources/threatbook/plan';
import { onFileNews } from './channel';
import { feedHits } from '@/lib/sources/feeds/source';
import { dropJob, type FileJob } from '@/lib/platform/jobs/runner';
import { recall } from '@/lib/lookup/known';
import { announce } from '@/lib/platform/messages/notices';
import { logResult } from '@/lib/platform/gateway/log';
import { currentSetup, keyedConnection } from '@/lib/platform/settings/setup';
import { pollStep, startFollowing } from './analysis';
import { checkStep, hashStep, receiveFile, stopHashing } from './intake';
import { listenForNotifications } from './notify';
import { copyExpiresAt, fileJobs, move, recordExpiresAt } from './records';
import { abortUpload, startStep, watchStep } from './sending';

const BEFORE_SENDING: Stage['name'][] = ['receiving', 'hashing', 'checking', 'waiting', 'queued', 'failed'];

async function tidy(job: FileJob): Promise<void> {
  if (Date.now() >= recordExpiresAt(job)) return removeFile(job.id);
  const isExpired = job.copy === 'held' && Date.now() >= copyExpiresAt(job);
  if (isExpired) await deleteCopy(job.id);
  await move(job.id, [job.stage.name], isExpired ? { copy: 'expired' } : {});
}

export function advanceFile(job: FileJob): Promise<void> {
  const { stage } = job;
  switch (stage.name) {
    // Overdue, so the worker was stopped while the file came in. Its copy may be whole all the same.
    case 'receiving':
    case 'hashing':
      return hashStep(job);
    case 'checking':
      return checkStep(job);
    case 'queued':
      return Date.now() < copyExpiresAt(job) ? startStep(job, stage.consent) : cancelFile(job.id);
    case 'uploading':
      return watchStep(job, stage.consent);
    case 'analysing':
      return pollStep(job, stage);
    default:
      return tidy(job);
  }
}

const jobWith = async (id: string) => (await fileJobs()).find((job) => job.id === id);

export async function uploadFile(id: string, { sandbox, runSeconds }: RunChoice): Promise<void> {
  if ((await currentSetup()).policy.forbidUploads) throw new Error('Your organisation’s policy forbids uploads.');
  if ((await jobWith(id))?.copy !== 'held') throw new Error('The copy of this file is gone. Choose the file again.');
  const runChoice = { sandbox, runSeconds };
  const consent = { ...runChoice, connectionId: (await keyedConnection()).id };
  await move(id, ['waiting', 'failed'], { runChoice, stage: { name: 'queued', consent } }, 0);
}

export async function checkFileAgain(id: string): Promise<void> {
  const job = await jobWith(id);
  if (job?.stage.name === 'stalled')
    await startFollowing(job, { ...job.stage.consent, connectionId: (await keyedConnection()).id }, {});
  else await move(id, ['waiting', 'failed'], { stage: { name: 'checking' } }, 0);
}

export async function cancelFile(id: string): Promise<void> {
  const cancelled = (wasSending: boolean) => ({ stage: { name: 'cancelled', wasSending } }) as const;
  // The copy counts as held until it has gone, so that a worker stopped in between still deletes it when it expires.
  const job = (await move(id, BEFORE_SENDING, cancelled(false))) ?? (await move(id, ['uploading'], cancelled(true)));
  if (!job) return;
  stopHashing(id);
  await abortUpload(id);
  if (job.stage.name === 'cancelled' && job.stage.wasSending) await logResult(job.logKey, 'cancelled');
  await deleteAll(id);
  await move(id, ['cancelled'], { copy: 'deleted' });
}

export async function removeFile(id: string): Promise<void> {
  await cancelFile(id);
  await deleteAll(id);
  await dropJob({ id, isPrivate: false });
  announce('files');
}

export const onUploadEnded = async (id: string): Promise<void> => void (await move(id, ['uploading'], {}, 0));

/** The newest first. A file that the service was already analysing gets its verdict from the ordinary lookup. */
export async function listFiles(): Promise<FileRecord[]> {
  const jobs = await fileJobs();
  const plans = jobs.map(({ hashes, outcome }) =>
    hashes && outcome?.state === 'analysing' ? planFor({ type: 'sha256', value: hashes.sha256 }) : undefined,
  );
  const setup = await currentSetup();
  const known = await recall(
    plans.filter((plan) => plan !== undefined),
    setup,
    false,
    true,
  );
  const overdue = { state: 'not-checked', problem: { kind: 'analysis-overdue' } } as const;
  return Promise.all(
    jobs.map(async (job, at) => {
      const { hashes } = job;
      const all = hashes ? (['sha256', 'sha1', 'md5'] as const).map((type) => ({ type, value: hashes[type] })) : [];
      const hits = (await feedHits(all, setup, true)).find(Boolean);
      return { ...job, hits, outcome: plans[at] ? (known(plans[at].main)?.outcome ?? overdue) : job.outcome };
    }),
  );
}

export function listenForFiles(): void {
  onFileNews((news) => news.type === 'file' && void receiveFile(news.id, news.file));
  listenForNotifications();
}
