// Polls for the verdict on an uploaded file.
import type { Consent, FileRecord, Stage } from './file';
import { headline } from '@/lib/intel/headline';
import type { Problem } from '@/lib/intel/problem';
import { call } from '@/lib/lookup/ask';
import type { FileJob } from '@/lib/platform/jobs/runner';
import { announce } from '@/lib/platform/messages/notices';
import { UPLOAD_WAITS, waitAfter, waitAfterFailure } from '@/lib/platform/jobs/retry';
import { inBackground } from '@/lib/platform/gateway/queue';
import { shareVerdict } from './intake';
import { notify } from './notify';
import { move } from './records';

export async function startFollowing(job: FileJob, consent: Consent, changes: Partial<FileRecord>): Promise<void> {
  const stage: Stage = { name: 'analysing', consent, since: Date.now(), polls: 0 };
  // Until the new run of a known file has had its time, the service would answer with the old one.
  const isRerun = job.outcome?.state === 'assessed' && job.stage.name === 'uploading';
  await move(
    job.id,
    ['uploading', 'stalled'],
    { ...changes, stage },
    isRerun ? (consent.runSeconds + 30) * 1000 : waitAfter(UPLOAD_WAITS, 0),
  );
}

async function stall(job: FileJob, consent: Consent, problem?: Problem): Promise<void> {
  if (await move(job.id, ['analysing'], { stage: { name: 'stalled', consent, problem } }))
    notify(job, 'No verdict yet');
  announce('analysis');
}

export async function pollStep(job: FileJob, stage: Extract<Stage, { name: 'analysing' }>): Promise<void> {
  const { id, hashes } = job;
  const { consent } = stage;
  if (!hashes || stage.polls >= UPLOAD_WAITS.length) return stall(job, consent);
  // Counted before it is made, so that a worker that keeps being stopped still comes to an end.
  const polls = stage.polls + 1;
  if (!(await move(id, ['analysing'], { stage: { ...stage, polls } }, waitAfter(UPLOAD_WAITS, polls)))) return;

  const question = {
    source: 'file',
    subject: { type: 'sha256', value: hashes.sha256 },
    sandbox: consent.sandbox,
  } as const;
  const called = await inBackground(() =>
    call(question, {
      connectionId: consent.connectionId,
      cause: 'poll',
      isPrivate: false,
      isUrgent: false,
      evenIfCached: true,
    }),
  );
  if (called.state === 'not-checked') {
    const wait = waitAfterFailure(UPLOAD_WAITS, polls, called.problem);
    return wait === undefined ? stall(job, consent, called.problem) : void (await move(id, ['analysing'], {}, wait));
  }
  // Early on, the service may say that it has no report at all.
  if (called.state !== 'assessed') return;

  const outcome = (await shareVerdict(hashes, consent.sandbox, Boolean(job.partial))) ?? called;
  const done = await move(id, ['analysing'], { outcome, stage: { name: 'done' } });
  announce('analysis');
  const { state } = headline([{ ...question, relation: 'exact', outcome }]);
  if (done)
    notify(done, `${state.charAt(0).toUpperCase()}${state.slice(1)}${done.partial ? ', by a partial analysis' : ''}`);
}
