// Decides when to pass over the viewport, and for how long in each frame.
import type { Verdict } from '@/lib/intel/model';
import { isIntact } from '../text/runs';
import type { Rules } from './finds';
import { afterLayout } from './frames';
import { createPainter } from './highlights';
import type { Mark } from './mark';
import { MARGIN, sweep, type Memory } from './sweep';
import { watchPage, type Change } from './watch';

/** The least time from one pass to the next, by what asked for it. */
const GAP_MS: Record<Change, number> = { input: 0, content: 40, style: 40, scroll: 250, pointer: 400 };
/** A spinner or a clock asks without end. After this many passes that found nothing new, it waits longer. */
const FRUITLESS = 8;
const FRUITLESS_GAP_MS: Partial<Record<Change, number>> = { content: 60, style: 300 };

const SLICE_MS = 2;
/** The first slice on a page that was at rest may be longer: there is no stream of frames to hold up. */
const FIRST_SLICE_MS = 14;
const AT_REST_MS = 300;

type Options = {
  rules: Rules;
  toneOf: (key: string) => Verdict | undefined;
  /** False once the extension has gone; then the marking is stopped from outside. */
  isAlive: () => boolean;
  onMarks: (marks: readonly Mark[]) => void;
  onChange: (change: Change) => void;
};

export function startMarking({ rules, toneOf, isAlive, onMarks, onChange }: Options, signal: AbortSignal) {
  const paint = createPainter(toneOf, signal);
  const nextFrame = afterLayout(step, signal);
  const page = watchPage(notice, signal);
  const scrolledTo = new WeakMap<Element, { top: number; left: number }>();

  let marks: readonly Mark[] = [];
  let memory: Memory = { reads: new Map(), floating: [] };
  let pass: ReturnType<typeof sweep> | undefined;
  let [startedAt, dueAt, deadline, fruitless] = [-Infinity, 0, 0, 0];
  let mayBeStale = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function wake(): void {
    clearTimeout(timer);
    const wait = dueAt - performance.now();
    // A frame is a moment off, so asking a little early still lands on time.
    if (pass || wait < 8) nextFrame();
    else if (wait < Infinity) timer = setTimeout(nextFrame, wait - 8);
  }

  function notice(change: Change): void {
    if (document.hidden) return page.rest();
    onChange(change);
    if (change === 'input') fruitless = 0;
    if (change === 'content') mayBeStale = true;
    if (change === 'content' || change === 'scroll') nextFrame();
    const due = startedAt + ((fruitless >= FRUITLESS && FRUITLESS_GAP_MS[change]) || GAP_MS[change]);
    if (due >= dueAt) return;
    dueAt = due;
    wake();
  }

  /** Whether something has scrolled far enough to eat into the margin. */
  const hasScrolledFar = () =>
    [...page.scrolled].some((scroller) => {
      const from = scrolledTo.get(scroller);
      return (
        !from ||
        Math.abs(scroller.scrollTop - from.top) + Math.abs(scroller.scrollLeft - from.left) > (innerHeight * MARGIN) / 2
      );
    });

  function begin(now: number): void {
    if (now - startedAt > AT_REST_MS && !page.scrolled.size) deadline = now + FIRST_SLICE_MS;
    [startedAt, dueAt] = [now, Infinity];
    page.watch(document);
    for (const scroller of page.scrolled)
      scrolledTo.set(scroller, { top: scroller.scrollTop, left: scroller.scrollLeft });
    const suspects = [...page.suspects];
    page.scrolled.clear();
    page.suspects.clear();
    pass = sweep(memory, { rules, suspects, onShadowRoot: page.watch, pause: () => performance.now() > deadline });
  }

  function show(next: readonly Mark[]): boolean {
    const runs = new Set(next.map(({ run }) => run));
    for (const run of runs) if (isIntact(run)) runs.delete(run);
    if (next === marks && !runs.size) return false;
    marks = runs.size ? next.filter(({ run }) => !runs.has(run)) : next;
    const hasChanged = paint(marks);
    onMarks(marks);
    return hasChanged;
  }

  function step(): void {
    if (!isAlive() || document.hidden) return;
    const now = performance.now();
    deadline = now + SLICE_MS;
    // A changed cell loses its colour in the very frame that shows its new text.
    if (mayBeStale) show(marks);
    mayBeStale = false;
    if (!pass && (dueAt - now < 8 || hasScrolledFar())) begin(now);
    const result = pass?.next();
    if (result?.done) {
      pass = undefined;
      memory = result.value.memory;
      fruitless = show(result.value.marks) ? 0 : fruitless + 1;
      if (page.scrolled.size) nextFrame();
    }
    wake();
  }

  document.addEventListener('visibilitychange', () => notice('content'), { signal });
  signal.addEventListener('abort', () => clearTimeout(timer));
  if (!document.hidden) nextFrame();
  return { marks: () => marks, repaint: () => void paint(marks) };
}
