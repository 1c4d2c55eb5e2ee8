import { assessmentOf, type Outcome, type Verdict } from '@/lib/intel/findings';

export type Cached = Extract<Outcome, { state: 'assessed' | 'no-report' }>;
export type Keeping = { cacheHours: Record<Verdict, number> };

export const isAnswer = (outcome: Outcome): outcome is Cached =>
  outcome.state === 'assessed' || outcome.state === 'no-report';

export const checkedAt = (cached: Cached): number =>
  cached.state === 'assessed' ? cached.assessment.checkedAt : cached.checkedAt;

export function isFresh(cached: Cached, { cacheHours }: Keeping): boolean {
  const age = Date.now() - checkedAt(cached);
  const assessment = assessmentOf(cached);
  // A known flaw has no verdict, but changes as seldom as a known threat.
  const kind = assessment?.facts.flaw ? 'malicious' : (assessment?.verdict ?? 'unknown');
  // A negative age means that the clock was changed, and then the true age is unknown.
  return age >= 0 && age < cacheHours[kind] * 3_600_000;
}
