// How long an answer of a remote source is current.
import type { Evidence } from '@/lib/intel/findings';
import type { Usage } from '@/lib/platform/gateway/usage';
import type { Settings } from '@/lib/platform/settings/schema';
import type { RemoteSource } from '@/lib/sources/source';

/** With a lifetime of 0 hours an answer is never reused, but it must still be shown for a moment. */
const SHORTEST_SHOWN_MS = 60_000;

function lifetimeOf({ assessment: { verdict, facts } }: Evidence, { cacheHours }: Settings): number {
  // A known vulnerability has no verdict, but changes as seldom as a known threat.
  return cacheHours[facts.vulnerability ? 'malicious' : verdict] * 3_600_000;
}

export const endOfLife = (answer: Evidence, settings: Settings): number =>
  answer.assessment.checkedAt + (lifetimeOf(answer, settings) || SHORTEST_SHOWN_MS);

type Context = { source: RemoteSource; usage: Usage; settings: Settings };

/** Gives the time until which the answer is current, or nothing if it is not. */
export function currentUntil(answer: Evidence, { source, usage, settings }: Context): number | undefined {
  const [now, end] = [Date.now(), endOfLife(answer, settings)];
  // A check in the future means that the clock was changed, and then the true age is unknown.
  return answer.assessment.checkedAt <= now && now < end && !source.isSuperseded?.(answer, usage) ? end : undefined;
}

/** Whether the answer spares a call. */
export const isReusable = (answer: Evidence, context: Context): boolean =>
  lifetimeOf(answer, context.settings) > 0 && currentUntil(answer, context) !== undefined;
