// What the user can tell a file to do.
import { stopFollowingUpload } from '@/lib/lookup/analysis';
import { logResult } from '@/lib/platform/gateway/log';
import { cancelJob } from '@/lib/platform/jobs/runner';
import { announce } from '@/lib/platform/messages/notices';
import { currentSetup, keyedConnection } from '@/lib/platform/settings/setup';
import type { RunChoice, Stage } from './file';
import { FILE_JOB, move, nextStepAt, wake } from './records';
import { abortUpload } from './sending';
import { deleteAll, deleteFile, readFile } from './store';

const BEFORE_SENDING: Stage['name'][] = ['receiving', 'hashing', 'checking', 'waiting', 'queued', 'failed'];

export function refuseInPrivate(isPrivate: boolean): void {
  if (isPrivate)
    throw new Error(
      'A file is stored while it is worked on, so it cannot be added in a private window. Use a normal one.',
    );
}

export async function uploadFile(id: string, { sandbox, runSeconds }: RunChoice): Promise<void> {
  if ((await currentSetup()).policy.forbidUploads) throw new Error('Your organisation’s policy forbids uploads.');
  if ((await readFile(id))?.copy !== 'held') throw new Error('The copy of this file is gone. Choose the file again.');
  const runChoice = { sandbox, runSeconds };
  const consent = { ...runChoice, connectionId: (await keyedConnection()).id };
  await wake(await move(id, ['waiting', 'failed'], { runChoice, stage: { name: 'queued', consent } }));
}

async function checkAgain(id: string): Promise<void> {
  const stage = (await readFile(id))?.stage;
  if (stage?.name !== 'stalled')
    return wake(await move(id, ['waiting', 'failed', 'done'], { stage: { name: 'checking' } }));
  const consent = { ...stage.consent, connectionId: (await keyedConnection()).id };
  await wake(await move(id, ['stalled'], { stage: { name: 'analysing', consent, since: Date.now() } }));
}

async function cancel(id: string): Promise<void> {
  const cancelled = (wasSending: boolean) => ({ stage: { name: 'cancelled', wasSending } }) as const;
  // The copy counts as held until it has gone, so that a worker stopped in between still deletes it when it expires.
  const file = (await move(id, BEFORE_SENDING, cancelled(false))) ?? (await move(id, ['uploading'], cancelled(true)));
  if (!file) return;
  await cancelJob(FILE_JOB, id);
  await wake(file, nextStepAt(file));
  await abortUpload(id);
  if (file.stage.name === 'cancelled' && file.stage.wasSending) await logResult(file.logKey, { kind: 'cancelled' });
  await deleteAll(id);
  await move(id, ['cancelled'], { copy: 'deleted' });
}

async function remove(id: string): Promise<void> {
  await cancel(id);
  await stopFollowingUpload(id);
  await deleteAll(id);
  await deleteFile(id);
  await cancelJob(FILE_JOB, id);
  announce('files');
}

export const FILE_COMMANDS = { cancel, remove, 'check-again': checkAgain };

export async function onUploadEnded(id: string): Promise<void> {
  const file = await readFile(id);
  if (file?.stage.name === 'uploading') await wake(file);
}
