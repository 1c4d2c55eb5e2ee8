// What a feature writes to get lasting work done. The runner does the rest.
import type { z } from 'zod';
import type { Problem } from '@/lib/intel/problem';

/** `tries` counts the tries of the present step, this one included. */
export type Job<State> = { id: string; state: State; tries: number; isPrivate: boolean };

/** How a job goes on when no retry is wanted. */
export type Next<State> = 'done' | { next: State; at: number };

/**
 * `later` is for work that has met no problem but cannot end yet. `afterProgress` says that the step got something
 * done first, so that this failure counts as the first.
 */
export type Retry = { retry: Problem | 'later'; afterProgress?: boolean };

export type JobKind<State> = {
  name: string;
  state: z.ZodType<State>;
  /** The wait in seconds after each try that fails or is cut off. When these are used up, the job gives up. */
  backoff: readonly number[];
  /** `signal` is aborted when the job is cancelled. A step must be safe to repeat, since the worker can stop anywhere in it. */
  step(job: Job<State>, signal: AbortSignal): Promise<Next<State> | Retry>;
  /** Called when the tries are used up, or at once for a problem that waiting does not mend. */
  giveUp(job: Job<State>, problem?: Problem): Promise<Next<State>>;
  /** Tells the job when it will be tried again. */
  onRetry?(job: Job<State>, problem: Problem, at: number): Promise<void>;
  /** Called once a job that is done has been deleted. */
  onDone?(): void;
  /** Takes over a job that format version 1 stored. It gives nothing for one of another kind, and must be safe to repeat. */
  fromFormat1?(stored: unknown): Promise<{ id: string; state: State; tries?: number } | undefined>;
};
