// The rules for following an analysis. Polls may spend quota, so they back off and end.
import { isTemporary, retryAfterMs, type Problem } from '@/lib/intel/problem';

/** In seconds: 12 polls in about 16 minutes for a lookup, and 15 in about half an hour for an upload. */
export const LOOKUP_WAITS = [2, 4, 8, 15, 30, 60, 60, 120, 120, 180, 180, 180];
export const UPLOAD_WAITS = [2, 4, 8, 15, 30, 30, 60, 60, 120, 120, 180, 300, 300, 300, 300];

export const waitAfter = (waits: readonly number[], polls: number): number => (waits[polls] ?? 0) * 1000;

/** How long to wait after a poll that failed, or nothing if polling should end. */
export const waitAfterFailure = (waits: readonly number[], polls: number, problem: Problem): number | undefined =>
  isTemporary(problem) && polls < waits.length ? Math.max(waitAfter(waits, polls), retryAfterMs(problem)) : undefined;
