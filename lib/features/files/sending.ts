// Runs uploads, one at a time, each in a hidden document of its own. None is ever repeated without a click.
import { browser } from 'wxt/browser';
import { deleteCopy, deleteResult, readResult } from './store';
import type { Order } from './uploader';
import type { Consent, Uploaded, UploadFailure } from './file';
import { guard } from '@/lib/intel/guard';
import { isWebAddress } from '@/lib/platform/settings/pivot-templates';
import { resultOf } from '@/lib/platform/gateway/sent';
import { changeJob, type FileJob } from '@/lib/platform/jobs/runner';
import { logResult, logSent } from '@/lib/platform/gateway/log';
import { currentSetup, setupForSending } from '@/lib/platform/settings/setup';
import { recordCall } from '@/lib/platform/gateway/usage';
import { startFollowing } from './analysis';
import { notify } from './notify';
import { fileJobs, move } from './records';
import { uploader } from './uploader-document';

const LOOK_AGAIN_MS = 3000;

const withLock = async (work: () => Promise<void>) => void (await navigator.locks.request('uploader', work));

async function closeUploader(id: string): Promise<void> {
  if ((await uploader.address())?.includes(id)) await uploader.close();
}

/** Closing the document ends its request. */
export const abortUpload = (id: string): Promise<void> => withLock(() => closeUploader(id));

/** Every entry for the same bytes learns of the upload, so that none goes on saying that nothing was uploaded. */
async function noteUpload(sha256: string | undefined): Promise<void> {
  for (const { id, hashes, firstUpload } of await fileJobs()) {
    if (hashes?.sha256 !== sha256 || typeof firstUpload === 'number') continue;
    await changeJob(id, (job) => (job.kind === 'file' ? { ...job, firstUpload: Date.now() } : undefined));
  }
}

export const startStep = ({ id, name, size, hashes }: FileJob, consent: Consent): Promise<void> =>
  withLock(async () => {
    if ((await fileJobs()).some(({ stage }) => stage.name === 'uploading'))
      return void (await move(id, ['queued'], {}, LOOK_AGAIN_MS));
    const { policy, connection } = await setupForSending();
    if (policy.forbidUploads || connection?.id !== consent.connectionId) {
      const kind = policy.forbidUploads ? 'against-policy' : 'connection-changed';
      return void (await move(id, ['queued'], { stage: { name: 'failed', failure: { kind } } }));
    }
    if (await uploader.address()) await uploader.close();
    await deleteResult(id);
    // Noted before it starts: if the worker stops right here, the upload reads as interrupted and is not sent twice.
    if (!(await move(id, ['queued'], { stage: { name: 'uploading', consent } }, LOOK_AGAIN_MS))) return;
    const what = `${name}, ${size} bytes, SHA-256 ${hashes?.sha256}`;
    await noteUpload(hashes?.sha256);
    const logKey = await logSent({ cause: 'upload', to: connection.address, endpoint: 'upload', what }, false);
    await move(id, ['uploading'], { logKey }, LOOK_AGAIN_MS);
    const order: Order = { id, name, ...consent };
    await uploader.open(`${browser.runtime.getURL('/uploader.html')}#${encodeURIComponent(JSON.stringify(order))}`);
  });

async function fail(job: FileJob, failure: UploadFailure): Promise<void> {
  if (await move(job.id, ['uploading'], { stage: { name: 'failed', failure } })) notify(job, 'Upload failed');
}

async function settle(job: FileJob, consent: Consent, result: Uploaded): Promise<void> {
  const { settings, connection } = await currentSetup();
  if (result.state === 'failed') return fail(job, result.failure);
  if (connection?.id === consent.connectionId)
    await recordCall({ connectionId: connection.id, isPrivate: false }, 'upload', undefined);
  if (result.sha256 && result.sha256 !== job.hashes?.sha256) return fail(job, { kind: 'other-hash' });
  const { permalink: link = '', partial } = result;
  const permalink = isWebAddress(link) && !guard({ type: 'url', value: link }, settings) ? link : undefined;
  await deleteCopy(job.id);
  await startFollowing(job, consent, { copy: 'deleted', permalink, partial });
}

export const watchStep = (job: FileJob, consent: Consent): Promise<void> =>
  withLock(async () => {
    // In this order, because the document stores its result before it goes.
    const isRunning = (await uploader.address())?.includes(job.id);
    const result = await readResult(job.id);
    if (isRunning && !result) return void (await move(job.id, ['uploading'], {}, LOOK_AGAIN_MS));
    await closeUploader(job.id);
    if (result) await logResult(job.logKey, resultOf(result.state === 'failed' ? result.failure : undefined));
    await settle(job, consent, result ?? { state: 'failed', failure: { kind: 'interrupted' } });
    await deleteResult(job.id);
    const next = (await fileJobs()).findLast(({ stage }) => stage.name === 'queued');
    if (next) await move(next.id, ['queued'], {}, 0);
  });
