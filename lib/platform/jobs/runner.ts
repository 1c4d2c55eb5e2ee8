// Runs all work that must outlast the worker. It owns retries, back-off and cancelling.
//
// - A try is stored before it is made, so work that keeps stopping the worker still comes to an end.
// - A job runs one step at a time. If it is started anew or cancelled during a step, that step's result is dropped.
// - Timers run the jobs. One alarm wakes a sleeping worker.
// - Brakes keep any job from running in a loop.
import { browser } from 'wxt/browser';
import { keepAlive } from '@/lib/platform/keep-alive';
import { brakeAfter, releasedAt, type Brake } from './brakes';
import type { Job, JobKind, Next } from './job';
import { retryWait } from './retry';
import { deleteJob, keyOf, kinds, storedJobs, storeJob, type JobName, type StoredJob } from './stored-jobs';

const ALARM = 'jobs';
/** Packed extensions may not set an alarm any sooner. */
const SOONEST_ALARM_MS = 30_000;
/** For a job further off than this, the worker may sleep and the alarm wakes it. */
const STAY_AWAKE_MS = 60_000;

type Running = { life: AbortController; isReplaced?: boolean };

const running = new Map<string, Running>();
const brakes = new Map<string, Brake>();
let stopWaiting: (() => void) | undefined;

const withLock = async <Result>(work: () => Promise<Result>): Promise<Result> =>
  await navigator.locks.request('jobs', work);

/** Makes one try, and stores how the job goes on. */
async function tryOnce(stored: StoredJob, kind: JobKind<unknown>, current: Running): Promise<void> {
  const unlessReplaced = (write: () => Promise<void>) =>
    withLock(async () => void (current.isReplaced || (await write())));
  const save = (changes: Partial<StoredJob>) =>
    unlessReplaced(() => storeJob({ ...stored, isLastTry: false, ...changes }));
  const goOn = (next: Next<unknown>) =>
    next === 'done'
      ? unlessReplaced(() => deleteJob(stored).then(kind.onDone))
      : save({ state: next.next, tries: 0, dueAt: next.at });
  const job = { ...stored, tries: stored.tries + 1 };
  if (stored.isLastTry) return goOn(await kind.giveUp(job));

  const waitIfCutOff = retryWait(kind.backoff, job.tries, 'later');
  await save({ tries: job.tries, isLastTry: waitIfCutOff === undefined, dueAt: Date.now() + (waitIfCutOff ?? 0) });
  if (current.isReplaced) return;
  const result = await kind.step(job, current.life.signal);
  if (current.isReplaced) return;
  if (result === 'done' || 'next' in result) return goOn(result);

  const tries = result.afterProgress ? 1 : job.tries;
  const problem = result.retry === 'later' ? undefined : result.retry;
  const wait = retryWait(kind.backoff, tries, result.retry);
  if (wait === undefined) return goOn(await kind.giveUp(job, problem));
  const dueAt = Date.now() + wait;
  await save({ tries, dueAt });
  if (problem) await kind.onRetry?.(job, problem, dueAt);
}

async function run(stored: StoredJob, kind: JobKind<unknown>): Promise<void> {
  const [key, startedAt, letSleep] = [keyOf(stored), Date.now(), keepAlive()];
  const current: Running = { life: new AbortController() };
  running.set(key, current);
  // Most likely storage is failing. The try counts as cut off, and the brake spaces the next ones.
  await tryOnce(stored, kind, current).catch((error) => console.warn(`IOC Loupe: a ${kind.name} job failed.`, error));
  const next = (await storedJobs()).get(key);
  const hasChanged = JSON.stringify(next?.state) !== JSON.stringify(stored.state) || Boolean(current.isReplaced);
  const brake = next && brakeAfter(brakes.get(key), { startedAt, dueAt: next.dueAt, hasChanged });
  if (brake) brakes.set(key, brake);
  else brakes.delete(key);
  running.delete(key);
  letSleep();
  await review();
}

/** A job that was stored in the future means that the clock has been put back, and then it is due at once. */
const dueAtOf = (job: StoredJob, now: number) =>
  Math.max(job.storedAt > now ? now : job.dueAt, releasedAt(brakes.get(keyOf(job)), now));

/** Starts the jobs that are due, and sets the timer and the alarm for the others. */
const review = (): Promise<void> =>
  withLock(async () => {
    const jobs = [...(await storedJobs()).values()];
    const now = Date.now();
    stopWaiting?.();
    stopWaiting = undefined;
    if (!jobs.length) return void (await browser.alarms.clear(ALARM));

    let wait = Infinity;
    for (const job of jobs.filter((each) => !running.has(keyOf(each)))) {
      const kind = kinds.get(job.kind);
      if (dueAtOf(job, now) > now) wait = Math.min(wait, dueAtOf(job, now) - now);
      else if (kind) void run(job, kind);
    }
    if (wait <= STAY_AWAKE_MS) {
      const [timer, letSleep] = [setTimeout(() => void review(), wait), keepAlive()];
      stopWaiting = () => {
        clearTimeout(timer);
        letSleep();
      };
    }
    const when = now + Math.max(SOONEST_ALARM_MS, running.size ? 0 : wait);
    await browser.alarms.create(ALARM, { when, periodInMinutes: 1 });
  });

/** A change from outside the job's own step, such as the user's click, does not wait for its brake. */
function markReplaced(name: JobName): Running | undefined {
  const current = running.get(keyOf(name));
  if (current) current.isReplaced = true;
  else brakes.delete(keyOf(name));
  return current;
}

type Named = { name: string };
type Start<State> = { id: string; state: State; at?: number; isPrivate?: boolean };

/** Stores a job in the place of any with the same id. A step of the old one that is under way runs to its end first. */
export async function startJob<State>(
  { name: kind }: Pick<JobKind<State>, 'name' | 'state'>,
  { id, state, at = Date.now(), isPrivate = false }: Start<State>,
): Promise<void> {
  await withLock(async () => {
    await storeJob({ kind, id, isPrivate, state, tries: 0, dueAt: at });
    markReplaced({ kind, id, isPrivate });
  });
  await review();
}

async function cancelJobs(isWanted: (job: StoredJob) => boolean): Promise<void> {
  await withLock(async () => {
    for (const job of [...(await storedJobs()).values()].filter(isWanted)) {
      markReplaced(job)?.life.abort();
      await deleteJob(job);
    }
  });
  await review();
}

/** Deletes a job, and aborts the signal of a step that is under way. */
export const cancelJob = ({ name }: Named, id: string): Promise<void> =>
  cancelJobs((job) => job.kind === name && job.id === id);
export const cancelPrivateJobs = (): Promise<void> => cancelJobs(({ isPrivate }) => isPrivate);
export const cancelAllJobs = (): Promise<void> => cancelJobs(() => true);

/** The jobs of one kind, also those of private windows. */
export async function jobsOf<State>({
  name,
}: Pick<JobKind<State>, 'name' | 'state'>): Promise<(Job<State> & { dueAt: number })[]> {
  // Each state was checked against its kind's schema when it was read.
  return [...(await storedJobs()).values()].filter(({ kind }) => kind === name) as (StoredJob & { state: State })[];
}

export function startRunner(all: readonly JobKind<unknown>[]): void {
  for (const kind of all) kinds.set(kind.name, kind);
  browser.alarms.onAlarm.addListener(({ name }) => name === ALARM && void review());
  browser.runtime.onStartup.addListener(() => void review());
  void review();
}
