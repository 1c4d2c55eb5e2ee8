// The one door to the service: guard, policy, queue, log, call, count, cache.
import { formatIndicator } from '@/lib/finder';
import { isFresh } from './freshness';
import { guard } from '@/lib/intel/guard';
import { withoutCredentials } from '@/lib/intel/indicator';
import { assessmentOf, type Outcome } from '@/lib/intel/findings';
import { resultOf, type Cause } from '@/lib/platform/gateway/sent';
import { query, type Question, type Reply } from '@/lib/sources/threatbook/query';
import { cacheId, readCache, writeCache } from './cache';
import { announce } from '@/lib/platform/messages/notices';
import { enqueue } from '@/lib/platform/gateway/queue';
import { logResult, logSent } from '@/lib/platform/gateway/log';
import { currentSetup, setupForSending } from '@/lib/platform/settings/setup';
import { recordCall, takeFromBudget, type Payer } from '@/lib/platform/gateway/usage';

export type Called = Exclude<Outcome, { state: 'analysing' }> | { state: 'in-progress' };

export type CallOptions = Payer & {
  cause: Cause;
  /** Someone is waiting for this answer. */
  isUrgent: boolean;
  evenIfCached: boolean;
};

/** Each notice has every Console tab ask again, so a stream of background answers makes few. */
const UNHURRIED_MS = 500;
const CHANGED: Called = { state: 'not-checked', problem: { kind: 'connection-changed' } };

/** A full or failing disk must not cost the user an answer that is already paid for. */
const bestEffort = (write: Promise<unknown>) =>
  write.catch(() => console.warn('IOC Loupe could not write to storage.'));

/** The service's report does not say that its analysis was partial, so that is carried over until a new upload. */
async function stillPartial(id: string, reply: Reply, { cause, isPrivate }: CallOptions): Promise<Reply> {
  if (reply.state !== 'assessed' || cause === 'poll') return reply;
  const before = (await readCache([id], isPrivate)).get(id);
  return before && assessmentOf(before)?.isPartial
    ? { ...reply, assessment: { ...reply.assessment, isPartial: true } }
    : reply;
}

async function keep(id: string, reply: Reply, { isPrivate, isUrgent }: CallOptions): Promise<Called> {
  if (reply.state !== 'assessed' && reply.state !== 'no-report') return reply;
  const { raw, ...outcome } = { raw: '', ...reply };
  await bestEffort(writeCache({ id, outcome, raw }, isPrivate, (await currentSetup()).settings));
  announce('verdicts', isUrgent ? undefined : UNHURRIED_MS);
  return outcome;
}

async function callNow(question: Question, options: CallOptions): Promise<Called> {
  // Read only now: the settings may have changed while this waited in the queue.
  const { settings, connection, policy } = await setupForSending();
  if (!connection?.key || connection.id !== options.connectionId) return CHANGED;
  const rule = guard(question.subject, settings);
  if (rule) return { state: 'withheld', rule };

  if (question.source === 'url' && policy.forbidUrlScans)
    return { state: 'not-checked', problem: { kind: 'against-policy' } };

  const id = cacheId(connection.address, question);
  const cached = options.evenIfCached ? undefined : (await readCache([id], options.isPrivate)).get(id);
  if (cached && isFresh(cached, settings)) return cached;
  if (options.isBudgeted && !(await takeFromBudget(options, settings.autoBudget))) {
    return { state: 'held', hold: 'budget-spent' };
  }

  const logKey = await logSent(
    {
      cause: options.cause,
      to: connection.address,
      endpoint: question.source,
      what: formatIndicator(question.subject),
    },
    options.isPrivate,
  );
  const reply = await query({ address: connection.address, key: connection.key }, question);
  const problem = reply.state === 'not-checked' ? reply.problem : undefined;
  await logResult(logKey, resultOf(problem));
  if ((await currentSetup()).connection?.id !== connection.id) return CHANGED;
  await bestEffort(recordCall(options, question.source, problem));
  return keep(id, question.source === 'file' ? await stillPartial(id, reply, options) : reply, options);
}

export function call({ source, subject, sandbox }: Question, options: CallOptions): Promise<Called> {
  const question = { source, sandbox, subject: withoutCredentials(subject) };
  const id = `${options.isPrivate} ${cacheId(options.connectionId, question)}`;
  return enqueue(id, options.isUrgent, () => callNow(question, options));
}
