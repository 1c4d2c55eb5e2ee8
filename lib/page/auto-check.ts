// Looks up what stays on screen, on a Console site where the user has turned that on. The worker keeps the budget.
import { distinct, keyOf } from '@/lib/intel/indicator';
import type { Answer } from '@/lib/intel/model';
import { send } from '@/lib/messages/send';
import { rest } from './marks/census';
import { isInSight, isOnScreen, type Mark } from './marks/mark';

/** A value must be on screen twice this far apart, so that rows that only scroll past cost nothing. */
const DWELL_MS = 600;
const PAUSE_MS = 60_000;
const MOST_TRIED = 5000;

/** A spent budget, a refused key or a service that is down would fail every other row too. */
const stopsAll = ({ findings }: Answer) =>
  findings.some(
    ({ outcome }) =>
      (outcome.state === 'held' && outcome.hold === 'budget-spent') ||
      (outcome.state === 'not-checked' && !['not-in-plan', 'rejected', 'forbidden'].includes(outcome.problem.kind)),
  );

/** Gives a function to call whenever what is on screen may have changed. */
export function checkAutomatically(currentMarks: () => readonly Mark[], signal: AbortSignal): () => void {
  const tried = new Set<string>();
  let seenBefore = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let pausedUntil = 0;
  /** The page has changed since the last check began. */
  let wasAsked = false;

  const waiting = () => currentMarks().filter(({ key, subject }) => key && !tried.has(key) && !subject.linkText);
  const mayWork = () => !signal.aborted && !document.hidden && Date.now() >= pausedUntil;

  async function check(): Promise<void> {
    wasAsked = false;
    const shown = distinct(
      (mayWork() ? waiting().filter(isOnScreen) : []).flatMap(({ subject }) => subject.indicator ?? []),
    );
    for (const indicator of shown.filter((each) => seenBefore.has(keyOf(each)))) {
      const key = keyOf(indicator);
      if (!mayWork() || !waiting().some((mark) => mark.key === key && isInSight(mark))) {
        // Lets the page draw between the hit tests.
        await rest(0);
        continue;
      }
      const answer = await send({ type: 'look-up', indicator, action: 'auto' }).catch(() => undefined);
      if (tried.size >= MOST_TRIED) tried.clear();
      if (answer && stopsAll(answer)) pausedUntil = Date.now() + PAUSE_MS;
      else tried.add(key);
    }
    const hasNews = shown.some((each) => !seenBefore.has(keyOf(each)));
    seenBefore = new Set(shown.map(keyOf));
    timer = undefined;
    if (hasNews || wasAsked) schedule();
  }

  function schedule(): void {
    wasAsked = true;
    if (!timer && mayWork() && waiting().length) timer = setTimeout(() => void check(), DWELL_MS);
  }

  signal.addEventListener('abort', () => clearTimeout(timer));
  return schedule;
}
