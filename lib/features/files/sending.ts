// Uploads one file at a time. The gateway admits the upload here, and the uploader's document carries it out.
import { browser } from 'wxt/browser';
import { reportOf } from '@/lib/intel/findings';
import { guard } from '@/lib/intel/guard';
import { admit, settle } from '@/lib/platform/gateway/gateway';
import { isWebAddress } from '@/lib/platform/settings/pivot-templates';
import { currentSetup } from '@/lib/platform/settings/setup';
import { logResult } from '@/lib/platform/gateway/log';
import { mainService } from '@/lib/sources/main-service';
import { followUpload } from './analysis';
import type { Consent, FileRecord, Uploaded, UploadFailure } from './file';
import { notify } from './notify';
import { move, wake } from './records';
import { changeFile, deleteCopy, deleteResult, readFiles, readResult } from './store';
import type { Order } from './uploader';
import { uploader } from './uploader-document';
import { statusesOf } from './verdicts';

const ENDPOINT = 'upload';
const intentOf = ({ connectionId }: Consent) =>
  ({ cause: 'upload', isPrivate: false, again: true, connectionId }) as const;

const withLock = async (work: () => Promise<void>) => void (await navigator.locks.request('uploader', work));

async function closeUploader(id: string): Promise<void> {
  if ((await uploader.address())?.includes(id)) await uploader.close();
}

/** Closing the document ends its request. */
export const abortUpload = (id: string): Promise<void> => withLock(() => closeUploader(id));

/** Every entry for the same bytes learns of the upload, so that none goes on saying that nothing was uploaded. */
async function noteUpload(files: FileRecord[], sha256: string | undefined): Promise<void> {
  for (const { id, hashes, firstUpload } of files)
    if (hashes?.sha256 === sha256 && typeof firstUpload !== 'number')
      await changeFile(id, (file) => ({ ...file, firstUpload: Date.now() }));
}

export const startStep = ({ id, name, size, hashes }: FileRecord, consent: Consent): Promise<void> =>
  withLock(async () => {
    const files = await readFiles();
    if (files.some(({ stage }) => stage.name === 'uploading')) return;
    if (await uploader.address()) await uploader.close();
    await deleteResult(id);
    // Noted before it starts: if the worker stops right here, the upload reads as interrupted and is not sent twice.
    if (!(await move(id, ['queued'], { stage: { name: 'uploading', consent } }))) return;
    const admitted = await admit(mainService, intentOf(consent), {
      endpoint: ENDPOINT,
      what: `${name}, ${size} bytes, SHA-256 ${hashes?.sha256}`,
    });
    if (admitted.state !== 'admitted') {
      const failure = admitted.state === 'failed' ? admitted.problem : { kind: 'cancelled' as const };
      return void (await move(id, ['uploading'], { stage: { name: 'failed', failure } }));
    }
    await noteUpload(files, hashes?.sha256);
    if (!(await move(id, ['uploading'], { logKey: admitted.logKey })))
      return logResult(admitted.logKey, { kind: 'cancelled' });
    const order: Order = { id, name, ...consent };
    await uploader.open(`${browser.runtime.getURL('/uploader.html')}#${encodeURIComponent(JSON.stringify(order))}`);
  });

async function fail(file: FileRecord, failure: UploadFailure): Promise<void> {
  if (await move(file.id, ['uploading'], { stage: { name: 'failed', failure } })) notify(file, 'Upload failed');
}

async function finish(file: FileRecord, consent: Consent, result: Uploaded): Promise<void> {
  const { id, logKey } = file;
  const problem = result.state === 'failed' ? result.problem : undefined;
  if (problem?.kind !== 'interrupted' && problem?.kind !== 'other-hash')
    await settle(mainService, intentOf(consent), {
      endpoint: ENDPOINT,
      connectionId: consent.connectionId,
      logKey,
      problem,
    });
  if (result.state === 'failed') return fail(file, result.problem);
  if (result.sha256 && result.sha256 !== file.hashes?.sha256) return fail(file, { kind: 'other-hash' });

  const { permalink: link = '', partial } = result;
  const permalink =
    isWebAddress(link) && !guard({ type: 'url', value: link }, (await currentSetup()).settings) ? link : undefined;
  const isKnown = (await statusesOf([file])).some(({ findings }) =>
    findings.some((each) => each.source === mainService.id && reportOf(each)),
  );
  await deleteCopy(id);
  const moved = await move(id, ['uploading'], {
    copy: 'deleted',
    permalink,
    partial,
    stage: { name: 'analysing', consent, since: Date.now() },
  });
  // Until the new run of a known file has had its time, the service would answer with the old one.
  if (moved) await followUpload(moved, consent, isKnown ? (consent.runSeconds + 30) * 1000 : undefined);
}

export const watchStep = (file: FileRecord, consent: Consent): Promise<void> =>
  withLock(async () => {
    // In this order, because the document stores its result before it goes.
    const isRunning = (await uploader.address())?.includes(file.id);
    const result = await readResult(file.id);
    if (isRunning && !result) return;
    await closeUploader(file.id);
    await finish(file, consent, result ?? { state: 'failed', problem: { kind: 'interrupted' } });
    await deleteResult(file.id);
    await wake((await readFiles()).findLast(({ stage }) => stage.name === 'queued'));
  });
