// Rechecks watched values: with a lookup once a day, and on this machine whenever a list changes.
import { browser } from 'wxt/browser';
import { z } from 'zod';
import { defang, formatIndicator } from '@/lib/finder';
import { assessmentOf, commonProblem, problemOf, questionId, type Headline, type Question } from '@/lib/intel/findings';
import { headline } from '@/lib/intel/headline';
import { keyOf } from '@/lib/intel/indicator';
import { isAboutOneQuestion, isTemporary } from '@/lib/intel/problem';
import { DAY_MS, HOUR_MS } from '@/lib/intel/durations';
import { noteChange } from '@/lib/lookup/history';
import { resolve, resolveOne, type Resolved } from '@/lib/lookup/resolve';
import type { JobKind, Next } from '@/lib/platform/jobs/job';
import { startJob } from '@/lib/platform/jobs/runner';
import { announce } from '@/lib/platform/messages/notices';
import { currentSetup } from '@/lib/platform/settings/setup';
import { changeWatches, readWatches, type Watch } from './store';

/** An answer younger than this counts as the day's check. */
const FRESH_MS = DAY_MS / 2;
const RETRY_MS = HOUR_MS;

export const today = (): number => Math.floor(Date.now() / DAY_MS);

const danger = ({ state, qualifier }: Headline) =>
  state === 'malicious'
    ? qualifier === 'inbound-only'
      ? 3
      : 4
    : state === 'suspicious' || qualifier === 'exploited'
      ? 2
      : 0;

const changeWatch = ({ indicator }: Watch, changes: Partial<Watch>) =>
  changeWatches((watches) => ({
    ...watches,
    all: watches.all.map((each) => (keyOf(each.indicator) === keyOf(indicator) ? { ...each, ...changes } : each)),
  }));

async function compare(watch: Watch, resolved: Resolved): Promise<void> {
  const now = { headline: headline(resolved.findings, Date.now()), at: Date.now() };
  if (danger(now.headline) <= danger(watch.worst.headline)) return;
  if ((await currentSetup()).settings.keepsHistory) await noteChange(resolved, watch.worst);
  await changeWatch(watch, { worst: now, was: watch.worst, isUntold: true });
}

/** All that has become worse since the last one goes into one notification. */
async function tell(): Promise<void> {
  const untold = (await readWatches()).all.filter(({ isUntold }) => isUntold);
  const [first, second] = untold;
  if (!first) return;
  const { state, qualifier } = first.worst.headline;
  const title = second
    ? `${untold.length} watched values are worse`
    : `A watched value is now ${qualifier === 'exploited' ? qualifier : state}`;
  const message = untold
    .slice(0, 3)
    .map(({ indicator }) => defang(indicator).slice(0, 100))
    .join('\n');
  const id = second ? 'watches' : `watches ${formatIndicator(first.indicator)}`;
  await browser.notifications
    .create(id, { type: 'basic', iconUrl: browser.runtime.getURL('/icons/128.png'), title, message })
    .catch(() => undefined);
  await changeWatches((watches) => ({
    ...watches,
    all: watches.all.map((each) => ({ ...each, isUntold: undefined })),
  }));
}

/** The questions that a recheck would pay for. */
const callsFor = ({ questions }: Resolved) =>
  questions.filter(
    ({ finding, isWanted }) =>
      isWanted &&
      (finding.outcome.state === 'held' ||
        (finding.outcome.state === 'assessed' && Date.now() - (assessmentOf(finding)?.checkedAt ?? 0) > FRESH_MS)),
  );

/** Says whether the next value may be tried too. */
async function recheck(watch: Watch, known: Resolved): Promise<boolean> {
  const [{ day, spent }, { watchBudget }] = [await readWatches(), (await currentSetup()).settings];
  const calls = callsFor(known);
  const total = (day === today() ? spent : 0) + calls.length;
  if (calls.length && total > watchBudget) return false;
  // The calls are counted first, so a worker that is stopped cannot spend the budget twice.
  await changeWatches((watches) => ({ ...watches, day: today(), spent: total }));
  await changeWatch(watch, { dueAt: Date.now() + (calls.length ? RETRY_MS : DAY_MS) });
  if (!calls.length) return true;
  const only = (question: Question) => calls.some(({ finding }) => questionId(finding) === questionId(question));
  const resolved = await resolveOne(watch.indicator, { ask: { cause: 'watch', again: true, only } });
  await compare(watch, resolved);
  const asked = resolved.findings.filter(only);
  const problems = asked.flatMap((finding) => problemOf(finding) ?? []);
  if (!problems.some(isTemporary)) await changeWatch(watch, { dueAt: Date.now() + DAY_MS });
  const problem = commonProblem(asked);
  return !problem || isAboutOneQuestion(problem);
}

/** A time further off than a day means that the clock has been put back. */
const dueAtOf = ({ dueAt }: Watch) => (dueAt > Date.now() + DAY_MS ? 0 : dueAt);

async function nextTurn(): Promise<Next<null>> {
  const times = (await readWatches()).all.map((watch) => Math.min(watch.until, dueAtOf(watch)));
  // What is still due has met the budget or a failure.
  const first = Math.min(...times);
  return times.length ? { next: null, at: first > Date.now() ? first : Date.now() + RETRY_MS } : 'done';
}

export const watchJob: JobKind<null> = {
  name: 'watches',
  state: z.null(),
  backoff: [60, 600],
  async step(_, signal) {
    await changeWatches((watches) => ({ ...watches, all: watches.all.filter(({ until }) => until > Date.now()) }));
    // Those that have waited longest go first, so a small budget reaches each in its turn.
    const all = (await readWatches()).all.toSorted((a, b) => dueAtOf(a) - dueAtOf(b));
    const known = await resolve(all.map(({ indicator }) => indicator));
    for (const [at, watch] of all.entries()) if (known[at]) await compare(watch, known[at]);
    for (const [at, { indicator }] of all.entries()) {
      if (signal.aborted || dueAtOf(all[at]!) > Date.now()) break;
      // The user may have stopped watching it meanwhile.
      const watch = (await readWatches()).all.find((each) => keyOf(each.indicator) === keyOf(indicator));
      if (watch && !(await recheck(watch, await resolveOne(indicator)))) break;
    }
    if (!signal.aborted) await tell();
    announce('history');
    return nextTurn();
  },
  giveUp: nextTurn,
};

export async function wakeWatches(): Promise<void> {
  if ((await readWatches()).all.length) await startJob(watchJob, { id: 'all', state: null });
}
