// Waits for the verdict on an uploaded file.
import { headline } from '@/lib/intel/headline';
import { analysesUnderWay, followAnalysis, type AnalysisEnd } from '@/lib/lookup/analysis';
import { withEvidence } from '@/lib/lookup/evidence';
import { mainService } from '@/lib/sources/main-service';
import { hashIndicators, type Consent, type FileRecord } from './file';
import { notify } from './notify';
import { move, nextStepAt, wake } from './records';
import { readFile } from './store';
import { statusesOf } from './verdicts';

export async function followUpload(
  { id, hashes, partial }: FileRecord,
  { sandbox, connectionId }: Consent,
  firstPollMs?: number,
): Promise<void> {
  if (!hashes) return;
  const subject = { type: 'sha256', value: hashes.sha256 } as const;
  const question = {
    source: mainService.id,
    topic: sandbox ? 'sandbox-run' : 'reputation',
    subject,
    relation: 'exact',
    variant: sandbox,
  } as const;
  const upload = { fileId: id, hashes: hashIndicators(hashes), isPartial: partial !== undefined };
  await followAnalysis({ question, connectionId, since: Date.now(), upload }, false, firstPollMs);
}

export const isFollowed = async (id: string): Promise<boolean> =>
  (await analysesUnderWay(false)).some(({ upload }) => upload?.fileId === id);

export async function onUploadAnalysed({ upload, evidence, problem }: AnalysisEnd): Promise<void> {
  const file = upload && (await readFile(upload.fileId));
  if (file?.stage.name !== 'analysing') return;
  const ended = await move(
    file.id,
    ['analysing'],
    evidence
      ? { evidence: withEvidence(file.evidence, [evidence]), problem: undefined, stage: { name: 'done' } }
      : { stage: { name: 'stalled', consent: file.stage.consent, problem } },
  );
  if (!ended) return;
  await wake(ended, nextStepAt(ended));
  if (!evidence) return notify(ended, 'No verdict yet');
  // The analysis is still listed as under way, so its answer stands as the last known.
  const findings = (await statusesOf([ended]))
    .flatMap((status) => status.findings)
    .map((finding) => {
      const { outcome } = finding;
      return outcome.state === 'analysing' && outcome.lastKnown
        ? { ...finding, outcome: { state: 'assessed' as const, assessment: outcome.lastKnown } }
        : finding;
    });
  const { state } = headline(findings, Date.now());
  const verdict = state === 'not-checked' || state === 'analysing' ? 'analysed' : state;
  notify(
    ended,
    `${verdict.charAt(0).toUpperCase()}${verdict.slice(1)}${ended.partial ? ', by a partial analysis' : ''}`,
  );
}
