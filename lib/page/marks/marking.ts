// The marking loop. It scans the text near the viewport, and paints what is found. One scan is called a pass.
//
// - Resting: no pass is under way. A frame or a timer is requested only if the timetable has a pass coming. That pass
//   begins when it is due, or at once when a scroll gets near the edge of the marked area.
// - Scanning: the pass runs for one slice in each frame. When it ends, the loop is resting again.
//
// These rules always hold:
// - At most one pass runs at a time. It runs only in `step`, between the browser's layout and its paint.
// - A quick pass reuses unchanged rows. A full pass follows when the page has stopped changing.
// - A mark whose text has changed is removed without waiting for a pass.
// - Nothing runs while the tab is hidden.
import { forgetProbes } from '../text/geometry';
import { afterLayout } from './after-layout';
import type { Rules } from './finds';
import { createPainter } from './highlights';
import { isUnchanged, type Mark, type Tone } from './mark';
import { trackScanArea } from './scan-area';
import { emptyPassCache, scanViewport } from './scan-viewport';
import { createTimetable } from './timetable';
import { watchPage, type Change } from './watch';

/**
 * A pass's first slice is long enough to mark a screen in the frame that shows it. Most take a tenth of that. A pass that
 * needs more goes on in short slices.
 */
const SLICE_MS = { first: 30, later: 8 };

/** `found` holds the new marks that are not painted yet. `hasLostText` says that text has changed since the pass began. */
type Scanning = {
  name: 'scanning';
  pass: ReturnType<typeof scanViewport>;
  found: Mark[];
  hasLostText: boolean;
  workMs: number;
};
type State = { name: 'resting' } | Scanning;

/** How much of each frame is being used to mark the visible text. */
export type Load = 'none' | 'some' | 'full';

type Options = {
  rules: Rules;
  toneOf: (key: string) => Tone | undefined;
  /** Returns false once the extension has been updated or removed. The caller then stops the marking. */
  isAlive: () => boolean;
  /** Called when a pass ends. */
  onMarks: (marks: readonly Mark[]) => void;
  /** Called when text may have been added, removed, shown or hidden anywhere in the document. */
  onTextChange: () => void;
  /** Called after a frame in which the load was not `full`. */
  onLoadDrop: () => void;
};

export function startMarking(
  { rules, toneOf, isAlive, onMarks, onTextChange, onLoadDrop }: Options,
  signal: AbortSignal,
) {
  const { paint, chooseStyles } = createPainter(toneOf, signal);
  const frame = afterLayout(step, () => chooseStyles(page.hasGrownMuch()), signal);
  const [scanArea, timetable] = [trackScanArea(), createTimetable()];
  const page = watchPage(onChange, scanArea.scrolled, signal);

  let state: State = { name: 'resting' };
  let marks: readonly Mark[] = [];
  let cache = emptyPassCache();
  let sliceEndsAt = 0;
  let hasNewContent = false;

  const load = (): Load => (state.name === 'scanning' ? 'full' : timetable.isSettled() ? 'none' : 'some');
  const schedule = () => frame.requestAt(state.name === 'scanning' ? 0 : timetable.nextAt());

  /** A cell loses its colour in the same frame that shows its new text. */
  function dropChangedMarks(): void {
    if (!page.takeTextLoss()) return;
    if (state.name === 'scanning') state.hasLostText = true;
    const remaining = marks.filter(isUnchanged);
    if (remaining.length === marks.length) return;
    paint((marks = remaining));
    // The page may only have drawn the same value again, which should never be seen without its mark.
    timetable.hurry();
  }

  function onChange(change: Change): void {
    if (document.hidden) {
      page.disconnect();
      return frame.cancel();
    }
    timetable.note(change, performance.now());
    hasNewContent ||= change === 'content';
    if (change === 'content' || change === 'counter') dropChangedMarks();
    if (change !== 'scroll' && change !== 'pointer') forgetProbes();
    if (change !== 'scroll' && change !== 'pointer' && change !== 'input') onTextChange();
    if (change === 'scroll' && state.name === 'resting' && scanArea.isNearEdge()) timetable.hurry();
    schedule();
  }

  function beginPass(now: number): Scanning {
    const { isQuick, hasMoved, isAfterScroll } = timetable.begin(now);
    const { floatCandidates, changed } = page.takeChanges();
    const found: Mark[] = [];
    page.watch(document);
    const pass = scanViewport(cache, {
      rules,
      area: scanArea.nextArea(hasMoved, isQuick),
      floatCandidates,
      findsStickyHeaders: isAfterScroll,
      pause: () => performance.now() > sliceEndsAt,
      onNew: (mark) => found.push(mark),
      changed: isQuick ? changed : undefined,
      onShadowRoot: page.watch,
    });
    return { name: 'scanning', pass, found, hasLostText: false, workMs: 0 };
  }

  /** Runs one slice, and gives the state after it. */
  function scan(scanning: Scanning): State {
    const startedAt = performance.now();
    sliceEndsAt = startedAt + (scanning.workMs ? SLICE_MS.later : SLICE_MS.first);
    const { done, value } = scanning.pass.next();
    scanning.workMs += performance.now() - startedAt;
    const stillThere = (found: Mark[]) => (scanning.hasLostText ? found.filter(isUnchanged) : found);
    if (!done) {
      if (scanning.found.length) paint((marks = marks.concat(stillThere(scanning.found.splice(0)))));
      return scanning;
    }
    [cache, marks] = [value.cache, stillThere(value.marks)];
    timetable.end(paint(marks), scanning.workMs);
    onMarks(marks);
    return { name: 'resting' };
  }

  function step(now: number): void {
    if (!isAlive() || document.hidden) return;
    dropChangedMarks();
    if (state.name === 'resting' && timetable.nextAt() <= now) state = beginPass(now);
    if (state.name === 'scanning') state = scan(state);
    if (state.name === 'resting') onLoadDrop();
    // The page may have scrolled on while the pass was under way.
    if (scanArea.isNearEdge()) timetable.hurry();
    // More content is likely, and a frame that has already begun cannot be joined. So the next is requested in advance.
    if (hasNewContent) frame.requestAt(0);
    hasNewContent = false;
    schedule();
  }

  document.addEventListener('visibilitychange', () => onChange('content'), { signal });
  if (!document.hidden) schedule();
  /** Starts a pass in the next frame. */
  const hurry = () => onChange('input');
  return { marks: () => marks, hurry, repaint: () => void paint(marks), load };
}
