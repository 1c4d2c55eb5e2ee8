// Keeps any job from running in a loop, whatever its own code does.

/** A job that asks to run again sooner than this has not rested. */
const REST_MS = 1000;
/** Steps may follow each other at once this often. After that, each has to wait a moment. */
const FREE_STEPS = 50;
const LEAST_GAP_MS = 100;
/** A step may change nothing this often. After that, each such step doubles the wait. */
const FREE_IDLE_STEPS = 2;
const LONGEST_WAIT_MS = 15 * 60_000;

/** `steps` counts those with no rest between them, and `idleSteps` the last of them that changed nothing. */
export type Brake = { steps: number; idleSteps: number; until: number };

type Step = { startedAt: number; dueAt: number; hasChanged: boolean };

/** The brake on a job after one of its steps. There is none once the job rests by itself. */
export function brakeAfter(before: Brake | undefined, { startedAt, dueAt, hasChanged }: Step): Brake | undefined {
  const now = Date.now();
  if (dueAt >= now + REST_MS) return undefined;
  const steps = (before?.steps ?? 0) + 1;
  const idleSteps = hasChanged ? 0 : (before?.idleSteps ?? 0) + 1;
  if (idleSteps <= FREE_IDLE_STEPS)
    return { steps, idleSteps, until: steps > FREE_STEPS ? startedAt + LEAST_GAP_MS : 0 };
  return { steps, idleSteps, until: now + Math.min(LONGEST_WAIT_MS, REST_MS * 2 ** (idleSteps - FREE_IDLE_STEPS - 1)) };
}

/** A time further off than any wait that a brake sets means that the clock has been put back. */
export const releasedAt = (brake: Brake | undefined, now: number): number =>
  brake && brake.until <= now + LONGEST_WAIT_MS ? brake.until : 0;
