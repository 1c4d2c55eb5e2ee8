// Reads the whole document, far from the viewport too, in slices that keep out of the page's way.
import type { Run } from '../text/runs';
import { readRuns } from '../text/walk';
import { findsIn, type Find, type Rules } from './finds';

/** A slice of 0 only waits. */
export type Pace = { sliceMs: number; rest: () => Promise<void> };

/** Ends early when the tab is hidden, so that no timer is left to wake it. */
export const rest = (ms = 0): Promise<void> =>
  new Promise((resolve) => {
    const timer = setTimeout(end, ms);
    document.addEventListener('visibilitychange', end);
    function end(): void {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', end);
      resolve();
    }
  });

/** For when the user is waiting. */
export const FAST_PACE: Pace = { sliceMs: 12, rest };

/** Returning true ends the reading. */
export type OnFind = (find: Find, run: Run) => boolean | void;

type Options = { rules: Rules; pace: () => Pace; onFind: OnFind };

const whenVisible = (signal: AbortSignal) =>
  new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true, signal }));

export async function readDocument({ rules, pace, onFind }: Options, signal: AbortSignal): Promise<void> {
  let deadline = 0;
  let isDone = false;
  const reading = readRuns(document.documentElement, {
    pause: () => isDone || performance.now() > deadline,
    onRun: (run) => {
      isDone ||= findsIn(run, rules).some((find) => onFind(find, run) === true);
    },
  });
  while (!signal.aborted) {
    const current = pace();
    deadline = performance.now() + current.sliceMs;
    if (current.sliceMs && (reading.next().done || isDone)) return;
    await current.rest();
    if (document.hidden && pace() !== FAST_PACE) await whenVisible(signal);
  }
}
