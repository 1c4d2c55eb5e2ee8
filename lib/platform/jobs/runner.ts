// Work that must outlast the worker. Timers run it; one alarm, rebuilt from the stored jobs, is the backstop.
import { browser } from 'wxt/browser';
import { FEEDS, type Feed } from '@/lib/platform/settings/feeds';
import type { FileRecord } from '@/lib/features/files/file';
import type { Problem } from '@/lib/intel/problem';
import { isIndicator, isRecord } from '@/lib/intel/shapes';
import type { Question } from '@/lib/sources/threatbook/query';
import { brakeAfter, releasedAt, type Brake } from './brakes';
import { keepAlive } from '@/lib/platform/gateway/queue';
import type { LogKey } from '@/lib/platform/gateway/log';
import { diskShelf, privateShelf, remembered } from '@/lib/platform/storage/store';

/** Polls for an answer that the service is still working on. With a `problem` it has ended, and waits to be seen. */
export type AnalysisJob = {
  kind: 'analysis';
  id: string;
  dueAt: number;
  isPrivate: boolean;
  connectionId: string;
  question: Question;
  since: number;
  polls: number;
  problem?: Problem;
};

/** Takes a file from its hashes through its upload to its verdict, and then stays for the list. */
export type FileJob = FileRecord & { kind: 'file'; dueAt: number; isPrivate: false; logKey?: LogKey };

/** Checks a list. How far it has come is stored with the list. */
export type ListJob = { kind: 'list'; id: string; dueAt: number; isPrivate: false };

/** Syncs or imports a feed's packages, and ages its entries. `left` counts its packages; the rest is in the feed's state. */
export type FeedJob = { kind: 'feed'; id: string; feed: Feed; dueAt: number; isPrivate: false; left?: number };

export type Job = (AnalysisJob | FileJob | ListJob | FeedJob) & { storedAt?: number };

function isWhole({ kind, id, dueAt, question, stage, name, feed }: Record<string, unknown>): boolean {
  if (typeof id !== 'string' || typeof dueAt !== 'number') return false;
  if (kind === 'analysis') return isRecord(question) && isIndicator(question.subject);
  if (kind === 'file') return isRecord(stage) && typeof name === 'string';
  return kind === 'list' || FEEDS.some((each) => each === feed);
}

const stamped = <Stored extends Job>(job: Stored): Stored => ({ ...job, storedAt: Date.now() });

/** A job that was stored in the future means that the clock has been put back. Each kind can bear being run early. */
const dueAtOf = ({ dueAt, storedAt = 0 }: Job, now: number) => (storedAt > now ? now : dueAt);

const ALARM = 'jobs';
/** Packed extensions may not set an alarm any sooner. */
const SOONEST_ALARM_MS = 30_000;
/** For a job further off than this, the worker may sleep and the alarm wakes it. */
const STAY_AWAKE_MS = 60_000;

// Every lookup asks what is under way, so the jobs on disk are read once and not each time.
const [onDisk, inMemory] = [remembered(diskShelf<Job>('jobs', isWhole)), privateShelf<Job>('jobs')];
const shelf = (isPrivate: boolean) => (isPrivate ? inMemory : onDisk);
const running = new Set<string>();
const doomed = new Set<string>();
const brakes = new Map<string, Brake>();
let runner: ((job: Job) => Promise<void>) | undefined;
let stopWaiting: (() => void) | undefined;

const slot = (job: Job) => `${job.isPrivate} ${job.id}`;

/** The jobs that a normal or a private window may see. */
export const storedJobs = async (withPrivate: boolean): Promise<Job[]> => [
  ...(await shelf(false).values()),
  ...(withPrivate ? await shelf(true).values() : []),
];

const progressOf = (job: Job) => JSON.stringify({ ...job, dueAt: 0, storedAt: 0 });

async function run(job: Job): Promise<void> {
  running.add(slot(job));
  const startedAt = Date.now();
  try {
    await runner?.(job).finally(() => doomed.delete(slot(job)) && dropJob(job));
    const next = await shelf(job.isPrivate).get(job.id);
    const step = next && { startedAt, dueAt: next.dueAt, hasChanged: progressOf(next) !== progressOf(job) };
    const brake = step && brakeAfter(brakes.get(slot(job)), step);
    if (brake) brakes.set(slot(job), brake);
    else brakes.delete(slot(job));
  } catch {
    // Most likely storage is failing. Trying again at once would spin, so the job waits for the alarm.
    running.delete(slot(job));
    return;
  }
  running.delete(slot(job));
  await review();
}

async function review(): Promise<void> {
  await navigator.locks.request('job-review', async () => {
    const busy = new Set(running);
    const stored = await storedJobs(true);
    const now = Date.now();
    const jobs = stored.map((job) => ({
      ...job,
      dueAt: Math.max(dueAtOf(job, now), releasedAt(brakes.get(slot(job)), now)),
    }));
    stopWaiting?.();
    stopWaiting = undefined;
    if (!jobs.length) return void (await browser.alarms.clear(ALARM));

    const idle = jobs.filter((job) => !busy.has(slot(job)));
    for (const job of idle) if (job.dueAt <= now) void run(job);
    const wait = Math.min(...idle.filter((job) => job.dueAt > now).map((job) => job.dueAt - now));
    if (wait <= STAY_AWAKE_MS) {
      const [timer, letSleep] = [setTimeout(() => void review(), wait), keepAlive()];
      stopWaiting = () => {
        clearTimeout(timer);
        letSleep();
      };
    }
    const when = Math.max(now + SOONEST_ALARM_MS, Math.min(...jobs.map((job) => job.dueAt)));
    await browser.alarms.create(ALARM, { when, periodInMinutes: 1 });
  });
}

/** A change from outside the job's own step, such as the user's click, does not wait for its brake. */
const release = (job: Job) => running.has(slot(job)) || brakes.delete(slot(job));

export async function schedule(job: Job): Promise<void> {
  release(job);
  await shelf(job.isPrivate).set(job.id, stamped(job));
  await review();
}

/** Changes a job of a normal window as it is stored now, unless it is gone or `change` gives nothing. */
export async function changeJob<Changed extends Job>(
  id: string,
  change: (job: Job) => Changed | undefined,
): Promise<Changed | undefined> {
  const changed = await navigator.locks.request(`job ${id}`, async () => {
    const job = await shelf(false).get(id);
    const next = job && change(job);
    if (next) await shelf(false).set(id, stamped(next));
    return next;
  });
  if (!changed) return undefined;
  release(changed);
  await review();
  return changed;
}

export async function dropJob({ id, isPrivate }: Pick<Job, 'id' | 'isPrivate'>): Promise<void> {
  await navigator.locks.request(`job ${id}`, () => shelf(isPrivate).delete(id));
}

/** A step that is under way may store its job once more, so those jobs are dropped again as their steps end. */
export async function dropAllJobs(): Promise<void> {
  for (const each of running) doomed.add(each);
  await Promise.all([onDisk.clear(), inMemory.clear()]);
  await review();
}

export function startJobs(advance: (job: Job) => Promise<void>): void {
  runner = advance;
  browser.alarms.onAlarm.addListener(() => void review());
  browser.runtime.onStartup.addListener(() => void review());
  void review();
}
