// How long an answer of a remote source is current.
import type { Evidence } from '@/lib/intel/findings';
import { HOUR_MS } from '@/lib/intel/durations';
import type { Usage } from '@/lib/platform/gateway/usage';
import type { Setup } from '@/lib/platform/settings/setup';
import { remoteSource } from '@/lib/sources/registry';
import type { RemoteSource } from '@/lib/sources/source';

/** With a lifetime of 0 hours an answer is never reused, but it must still be shown for a moment. */
const SHORTEST_SHOWN_MS = 60_000;

function lifetimeOf({ source, assessment: { verdict, facts } }: Evidence, setup: Setup): number {
  // A known vulnerability has no verdict, but changes as seldom as a known threat.
  const usual = setup.settings.cacheHours[facts.vulnerability ? 'malicious' : verdict];
  return (remoteSource(source)?.offer?.options(setup).cacheHours ?? usual) * HOUR_MS;
}

export const endOfLife = (answer: Evidence, setup: Setup): number =>
  answer.assessment.checkedAt + (lifetimeOf(answer, setup) || SHORTEST_SHOWN_MS);

type Context = { source: RemoteSource; usage: Usage; setup: Setup };

/** Gives the time until which the answer is current, or nothing if it is not. */
export function currentUntil(answer: Evidence, { source, usage, setup }: Context): number | undefined {
  const [now, end] = [Date.now(), endOfLife(answer, setup)];
  // A check in the future means that the clock was changed, and then the true age is unknown.
  return answer.assessment.checkedAt <= now && now < end && !source.isSuperseded?.(answer, usage) ? end : undefined;
}

/** Whether the answer spares a call. */
export const isReusable = (answer: Evidence, context: Context): boolean =>
  lifetimeOf(answer, context.setup) > 0 && currentUntil(answer, context) !== undefined;
