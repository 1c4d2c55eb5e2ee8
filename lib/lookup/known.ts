// What can be said of indicators without a call.
import type { Indicator } from '@/lib/finder';
import { checkedAt, isFresh } from './freshness';
import { guard } from '@/lib/intel/guard';
import { headline } from '@/lib/intel/headline';
import { assessmentOf, type Finding, type Headline, type Outcome } from '@/lib/intel/findings';
import { planFor, type Ask, type Plan } from '@/lib/sources/threatbook/plan';
import { isThreat } from '@/lib/intel/verdict';
import { cacheId, readCache } from './cache';
import { feedHits } from '@/lib/sources/feeds/source';
import { storedJobs } from '@/lib/platform/jobs/runner';
import type { Setup } from '@/lib/platform/settings/setup';

export type Recall = (ask: Ask | undefined) => Finding | undefined;

/** A watched analysis that has just ended is shown even if answers are set to be kept for no time at all. */
const JUST_NOW_MS = 60_000;
const NOT_ASKED = { state: 'held', hold: 'on-request' } as const;

/** Reads the cache and the jobs once for all the plans. */
export async function recall(plans: Plan[], setup: Setup, isPrivate: boolean, isWatching = false): Promise<Recall> {
  const { settings, connection } = setup;
  const idOf = (ask: Ask) => cacheId(connection?.address ?? '', ask);
  const ids = plans.flatMap((plan) =>
    Object.values(plan)
      .flat()
      .flatMap((ask) => (ask ? idOf(ask) : [])),
  );
  const [cache, jobs] = await Promise.all([readCache(ids, isPrivate), storedJobs(isPrivate)]);

  const analyses = jobs.filter((job) => job.kind === 'analysis').filter((job) => job.connectionId === connection?.id);
  const uploads = new Map<string, number>();
  for (const { stage, hashes } of jobs.filter((job) => job.kind === 'file')) {
    if (stage.name !== 'analysing' || stage.consent.connectionId !== connection?.id || !hashes) continue;
    for (const type of ['md5', 'sha1', 'sha256'] as const) {
      uploads.set(idOf({ source: 'file', subject: { type, value: hashes[type] }, relation: 'exact' }), stage.since);
    }
  }

  const outcomeOf = (id: string): Outcome | undefined => {
    const cached = cache.get(id);
    const lastKnown = cached && assessmentOf(cached);
    const uploadedAt = uploads.get(id);
    if (uploadedAt) return { state: 'analysing', since: uploadedAt, lastKnown };
    const job = analyses.find((each) => each.id === id);
    const isAnswered = cached && job && checkedAt(cached) > job.since;
    if (job && !job.problem && !isAnswered) return { state: 'analysing', since: job.since, lastKnown };
    if (job?.problem && isWatching && !isAnswered) return { state: 'not-checked', problem: job.problem, lastKnown };
    if (!cached) return undefined;
    const isJustIn = isWatching && Date.now() - checkedAt(cached) < JUST_NOW_MS;
    return isJustIn || isFresh(cached, settings) ? cached : lastKnown && { ...NOT_ASKED, lastKnown };
  };
  return (ask) => {
    const outcome = ask && outcomeOf(idOf(ask));
    return outcome && { ...ask, outcome };
  };
}

/** The findings for a plan. One that is `held` is wanted, but would need a call. */
export function knownFindings(plan: Plan, known: Recall, { settings }: Setup, withCompromise = false): Finding[] {
  const rule = guard(plan.main.subject, settings);
  if (rule) return [{ ...plan.main, outcome: { state: 'withheld', rule } }];

  const answers = [plan.main, ...plan.fallbacks].map(known).filter((each) => each !== undefined);
  const main = answers.find(({ outcome }) => outcome.state !== 'held') ?? answers[0];

  const isWanted = withCompromise || settings.autoCompromise || plan.compromise?.subject.port !== undefined;
  const earlier = known(plan.compromise);
  const isWorthShowing = earlier && (earlier.outcome.state !== 'held' || isThreat(earlier.outcome.lastKnown?.verdict));
  const compromise =
    plan.compromise && (isWanted || isWorthShowing) && (earlier ?? { ...plan.compromise, outcome: NOT_ASKED });

  return [known(plan.scan), main ?? { ...plan.main, outcome: NOT_ASKED }, compromise].filter((each) => !!each);
}

/** The headline of each indicator, from one batched read. */
export async function knownHeadlines(indicators: Indicator[], setup: Setup, isPrivate: boolean): Promise<Headline[]> {
  const plans = indicators.map(planFor);
  const [known, hits] = await Promise.all([
    recall(
      plans.filter((plan) => plan !== undefined),
      setup,
      isPrivate,
    ),
    feedHits(indicators, setup, false),
  ]);
  return plans.map((plan, at) => headline(plan ? knownFindings(plan, known, setup) : [], hits[at]));
}
