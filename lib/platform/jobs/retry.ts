// The one retry policy.
import { isTemporary, retryAfterMs } from '@/lib/intel/problem';
import type { Retry } from './job';

/** A refused call costs no quota, and most limits are per minute, so a rate limit gets these further tries. */
const RATE_LIMIT_WAITS = [60, 60, 60, 60, 60];

/** How long to wait, in milliseconds, after this many tries. It gives nothing when the job should give up. */
export function retryWait(backoff: readonly number[], tries: number, reason: Retry['retry']): number | undefined {
  const problem = reason === 'later' ? undefined : reason;
  if (problem && !isTemporary(problem)) return undefined;
  const seconds = (problem?.kind === 'rate-limit' ? [...backoff, ...RATE_LIMIT_WAITS] : backoff)[tries - 1];
  return seconds === undefined ? undefined : Math.max(seconds * 1000, problem ? retryAfterMs(problem) : 0);
}
