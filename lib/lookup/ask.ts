// Gets one answer: from the cache if it may, and otherwise from the source. A new answer is cached and announced.
import type { Indicator } from '@/lib/finder';
import { failed, questionId, type Evidence, type Question, type Unanswered } from '@/lib/intel/findings';
import { gateway, isUrgent, usageOf, type Intent } from '@/lib/platform/gateway/gateway';
import { sharing } from '@/lib/platform/gateway/queue';
import { announce } from '@/lib/platform/messages/notices';
import { currentSetup } from '@/lib/platform/settings/setup';
import { remoteSource } from '@/lib/sources/registry';
import type { RemoteSource, Reply } from '@/lib/sources/source';
import { readCache, writeCache } from './cache';
import { bareEvidence, evidenceId, newest, withEvidence } from './evidence';
import { isReusable } from './freshness';

/** Each notice has every open surface ask again, so a stream of background answers makes few. */
const BACKGROUND_NOTICE_MS = 500;

/** For the answer to an upload: the file's hashes, and whether a quota cut its analysis short. */
export type Upload = { hashes: Indicator[]; isPartial: boolean };

export type Asked =
  { state: 'assessed'; evidence: Evidence; wasCached?: boolean } | { state: 'in-progress' } | Unanswered;

/** All the answers in a reply. The last is the one to the question that was asked. */
async function answersIn(
  question: Question,
  reply: Extract<Reply, { state: 'assessed' }>,
  address: string,
  { isPrivate }: Intent,
  upload?: Upload,
): Promise<Evidence[]> {
  const questions = [
    ...(reply.also ?? []),
    ...(upload?.hashes ?? []).map((subject) => ({ ...question, subject })),
    question,
  ];
  const cachedAbout = await readCache(
    questions.map(({ subject }) => subject),
    isPrivate,
  );
  const before = (each: Question) =>
    newest(cachedAbout(each.subject).filter((cached) => evidenceId(cached) === evidenceId({ ...each, address })))
      ?.assessment;
  // The report does not say that its analysis was partial, so that is carried over until a new upload.
  const isPartial = !reply.assessment.hasNoReport && (upload?.isPartial ?? before(question)?.isPartial);
  const assessment = isPartial ? { ...reply.assessment, isPartial } : reply.assessment;
  // A run can only make a verdict worse. But for a file that had no report, the first run is the whole report.
  const firstReports = questions
    .filter(({ topic }) => topic === 'sandbox-run' && !assessment.hasNoReport)
    .map((each): Question => ({ ...each, topic: 'reputation', variant: undefined }))
    .filter((each) => before(each)?.hasNoReport);
  return [...firstReports, ...questions].reduce<Evidence[]>(
    (all, each) => withEvidence(all, [{ ...each, address, assessment }]),
    [],
  );
}

async function askNow(source: RemoteSource, question: Question, intent: Intent, upload?: Upload): Promise<Asked> {
  const setup = await currentSetup();
  const { settings } = setup;
  const { address = '', id: connectionId } = source.connection(setup) ?? {};
  if (!intent.again && connectionId === intent.connectionId) {
    const id = evidenceId({ ...question, address });
    const cached = newest(
      (await readCache([question.subject], intent.isPrivate))(question.subject).filter(
        (each) => evidenceId(each) === id,
      ),
    );
    if (cached && isReusable(cached, { source, setup, usage: await usageOf(source, setup) }))
      return { state: 'assessed', evidence: bareEvidence(cached), wasCached: true };
  }

  const reply = await source.ask(question, gateway(source, intent));
  if (reply.state !== 'assessed') return reply;
  const evidence = { ...question, address, assessment: reply.assessment };
  // Early in an upload's analysis, the service may say that it has no report. That must not replace an older one.
  if (upload && reply.assessment.hasNoReport) return { state: 'in-progress' };
  try {
    const answers = (await answersIn(question, reply, address, intent, upload)).toReversed();
    Object.assign(evidence, answers[0]);
    await writeCache(answers, reply.raw, intent.isPrivate, settings);
  } catch {
    // A full or failing disk must not cost the user an answer that is already paid for.
    console.warn('IOC Loupe could not write to storage.');
  }
  announce('verdicts', isUrgent(intent) ? undefined : BACKGROUND_NOTICE_MS);
  return { state: 'assessed', evidence };
}

const share = sharing<Asked>();

/** Some results hold only for whoever asked first. Anyone who joined that call then makes their own. */
function holdsFor({ again }: Intent, result: Asked): boolean {
  if (result.state === 'assessed') return !(again && result.wasCached);
  if (result.state === 'failed')
    return result.problem.kind !== 'cancelled' && !(again && result.problem.kind === 'not-in-plan');
  return result.state !== 'held';
}

export async function ask(question: Question, wanted: Intent, upload?: Upload): Promise<Asked> {
  const source = remoteSource(question.source);
  const connectionId = wanted.connectionId ?? source?.connection(await currentSetup())?.id;
  if (!source || !connectionId) return failed({ kind: 'no-key' });
  const intent = { ...wanted, connectionId };
  const id = `${intent.isPrivate} ${Boolean(upload)} ${connectionId} ${questionId(question)}`;
  return share(
    id,
    () => askNow(source, question, intent, upload),
    (result) => holdsFor(intent, result),
  );
}
