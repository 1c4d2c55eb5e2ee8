// Looks up what stays on screen, on a Console site where the user has turned that on. The worker keeps the budget.
import type { Indicator } from '@/lib/finder';
import { distinct, keyOf } from '@/lib/intel/indicator';
import { problemOf, type Answer } from '@/lib/intel/findings';
import { isAboutOneQuestion, isTemporary, retryAfterMs, type Problem } from '@/lib/intel/problem';
import { send } from '@/lib/platform/messages/send';
import { rest } from './marks/scan-document';
import { isUnobscured, isOnScreen, type Mark } from './marks/mark';

/** A value must be on screen twice this far apart, so that rows that only scroll past cost nothing. */
const DWELL_MS = 600;
/** The pause after a passing failure. It doubles with each further failure in a row. */
const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 60_000;
/** For a call that ends with no reply, and so may have been paid for. */
const MOST_TRIES = 3;
const MOST_REMEMBERED = 5000;

const problemsIn = ({ findings }: Answer) =>
  findings.flatMap((finding) => problemOf(finding) ?? []).filter((problem) => !isAboutOneQuestion(problem));

const isOverBudget = ({ findings }: Answer) =>
  findings.some(({ outcome }) => outcome.state === 'held' && outcome.hold === 'budget-spent');

const willPass = (problem: Problem) => isTemporary(problem) || problem.kind === 'connection-changed';

export function checkAutomatically(currentMarks: () => readonly Mark[], signal: AbortSignal) {
  const done = new Set<string>();
  const failures = new Map<string, number>();
  let seenBefore = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let [pausedUntil, failuresInARow] = [0, 0];
  /** The pause is for something that time alone does not mend, such as a refused key or a spent budget. */
  let isBlocked = false;
  let isChecking = false;
  /** There has been a reason for another check since the last one began. */
  let isWanted = false;

  const waiting = () => currentMarks().filter(({ key, subject }) => key && !done.has(key) && !subject.linkText);
  const isAwake = () => !signal.aborted && !document.hidden;
  const mayAsk = () => isAwake() && performance.now() >= pausedUntil;
  const failuresOf = (indicator: Indicator) => failures.get(keyOf(indicator)) ?? 0;

  /** Any failure here would meet the other values too, so all of them wait. */
  async function ask(indicator: Indicator): Promise<void> {
    const answer = await send({ type: 'look-up', indicator, action: 'auto' }).catch(() => undefined);
    const problems = answer ? problemsIn(answer) : [];
    for (const memory of [done, failures]) if (memory.size >= MOST_REMEMBERED) memory.clear();
    isBlocked = Boolean(answer && (isOverBudget(answer) || !problems.every(willPass)));
    if (isBlocked) {
      pausedUntil = performance.now() + LONGEST_PAUSE_MS;
    } else if (answer && !problems.length) {
      done.add(keyOf(indicator));
      failuresInARow = 0;
    } else {
      failures.set(keyOf(indicator), failuresOf(indicator) + 1);
      const hadNoReply = !answer || problems.some(({ kind }) => kind === 'timeout');
      if (hadNoReply && failuresOf(indicator) >= MOST_TRIES) done.add(keyOf(indicator));
      const pause = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** failuresInARow++);
      pausedUntil = performance.now() + Math.max(pause, ...problems.map(retryAfterMs));
      isWanted = true;
    }
  }

  async function check(): Promise<void> {
    timer = undefined;
    if (!mayAsk()) return schedule();
    [isChecking, isWanted] = [true, false];
    const onScreen = waiting().filter(isOnScreen);
    const shown = distinct(onScreen.flatMap(({ subject }) => subject.indicator ?? []));
    const stayed = shown.filter((each) => seenBefore.has(keyOf(each)));
    // A value that has failed goes last, so that one which always fails cannot hold up the others.
    for (const indicator of stayed.toSorted((a, b) => failuresOf(a) - failuresOf(b))) {
      if (!mayAsk()) break;
      const key = keyOf(indicator);
      if (waiting().some((mark) => mark.key === key && isUnobscured(mark))) await ask(indicator);
      // Lets the page draw between the hit tests.
      else await rest(0);
    }
    seenBefore = new Set(shown.map(keyOf));
    isChecking = false;
    if (isWanted || stayed.length < shown.length) schedule();
  }

  function schedule(): void {
    isWanted = true;
    if (timer || isChecking || !isAwake() || !waiting().length) return;
    timer = setTimeout(() => void check(), Math.max(DWELL_MS, pausedUntil - performance.now()));
  }

  function unschedule(): void {
    clearTimeout(timer);
    timer = undefined;
  }

  document.addEventListener('visibilitychange', () => (document.hidden ? unschedule() : schedule()), { signal });
  signal.addEventListener('abort', unschedule);
  return {
    /** What is on screen may have changed. */
    onMarks: schedule,
    /** A new key or a larger budget may have removed what blocked the checks. */
    onSettings(): void {
      if (!isBlocked) return;
      [isBlocked, pausedUntil] = [false, 0];
      unschedule();
      schedule();
    },
  };
}
