// What one call's outcome means for the run: go on, slow down, try again or pause.
import type { Finding } from '@/lib/intel/findings';
import { isTemporary, retryAfterMs, type Problem } from '@/lib/intel/problem';
import type { Run } from './list';

const FIRST_GAP_MS = 250;
const LONGEST_GAP_MS = 15_000;
const LONGEST_WAIT_MS = 60_000;
const MOST_STRIKES = 6;
const MOST_RATE_LIMITS = 10;
const MOST_TRIES = 3;

/** These are about one value, or may have been paid for. The row fails, and the rest go on. */
const FAILS_THE_ROW = new Set<Problem['kind']>([
  'not-in-plan',
  'forbidden',
  'rejected',
  'unreadable',
  'too-large',
  'url-unreachable',
  'timeout',
]);

/** `tries` counts this call. With `isSettled` the question is done with, whether it was answered or has failed. */
export function afterCall(run: Run, { source, outcome }: Finding, tries: number): { run: Run; isSettled: boolean } {
  const now = Date.now();
  const problem = outcome.state === 'not-checked' ? outcome.problem : undefined;
  // A call that was made beside this one may have just met a limit.
  const isWaiting = run.state === 'paused' || (run.trouble !== undefined && run.waitsUntil > now);
  if (!problem || (FAILS_THE_ROW.has(problem.kind) && !isTemporary(problem))) {
    const gapMs = run.gapMs > FIRST_GAP_MS / 5 ? run.gapMs * 0.9 : 0;
    const eased = isWaiting ? run : { ...run, gapMs, waitsUntil: now + gapMs, strikes: 0, trouble: undefined };
    return { run: { ...eased, done: run.done + 1 }, isSettled: true };
  }

  const isLimit = problem.kind === 'rate-limit';
  const strikes = run.strikes + 1;
  const isSettled = FAILS_THE_ROW.has(problem.kind) || (problem.kind === 'server-fault' && tries >= MOST_TRIES);
  const goesOn = isTemporary(problem) && strikes < (isLimit ? MOST_RATE_LIMITS : MOST_STRIKES);
  const wait = retryAfterMs(problem) || Math.min(LONGEST_WAIT_MS, (isLimit ? 1000 : 250) * 2 ** strikes);
  return {
    isSettled,
    run: {
      ...run,
      state: goesOn ? run.state : 'paused',
      done: run.done + Number(isSettled),
      gapMs: isLimit ? Math.min(LONGEST_GAP_MS, Math.max(FIRST_GAP_MS, run.gapMs * 2)) : run.gapMs,
      waitsUntil: isTemporary(problem)
        ? Math.max(isWaiting ? Math.min(run.waitsUntil, now + 3_600_000) : 0, now + wait)
        : run.waitsUntil,
      strikes,
      trouble: run.state === 'paused' && run.trouble ? run.trouble : { problem, source },
    },
  };
}
