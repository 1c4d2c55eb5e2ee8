// Reads the whole document, including text far from the viewport. It works in short slices so that the page stays
// responsive.
import type { Run } from '../text/runs';
import { readRuns } from '../text/walk';
import { findsIn, type Find, type Rules } from './finds';

/** How long to read at a time, and how to wait in between. If `sliceMs` is 0, nothing is read in that turn. */
export type Pace = { sliceMs: number; rest: () => Promise<void> };

/** Waits for `ms`. The wait ends early when the tab is hidden, so that no timer is left to wake the tab. */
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

/** The pace to use when the user is waiting for the result. */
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
