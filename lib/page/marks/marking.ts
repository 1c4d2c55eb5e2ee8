// The marking loop. It decides when to scan the text near the viewport, and paints what is found. One scan is called a
// pass.
//
// The loop is in one of three states:
// - Idle: nothing has changed, and no frame or timer is requested.
// - Waiting: the page has changed, and a pass starts at `dueAt` or `settlesAt`, whichever is earlier. A scroll that
//   gets near the edge of the marked area starts one at once.
// - Scanning: `pass` is set, and runs for one slice in each frame until it ends.
//
// These rules always hold:
// - At most one pass runs at a time. It runs only in `step`, between the browser's layout and its paint.
// - A quick pass reuses unchanged rows. A full pass follows when the page has stopped changing.
// - A mark whose text has changed is removed without waiting for a pass.
// - No pass runs while the tab is hidden.
import { createBudget } from './budget';
import type { Rules } from './finds';
import { afterLayout } from './after-layout';
import { createPainter } from './highlights';
import { isUnchanged, type Mark, type Tone } from './mark';
import { trackScanArea } from './scan-area';
import { emptyPassCache, scanViewport } from './scan-viewport';
import { watchPage, type Change } from './watch';

/**
 * The minimum time between two passes, by the kind of change. Scrolling starts a pass only when it gets near the edge
 * of the marked area.
 */
const GAP_MS: Record<Change, number> = { input: 0, content: 40, style: 40, pointer: 400, scroll: Infinity };
/**
 * A spinner changes the page's styles all the time. After this many passes that found nothing new, style changes wait
 * longer for a pass.
 */
const MAX_EMPTY_PASSES = 8;
const EMPTY_PASS_GAP_MS = 300;
/** Quick passes do not read unchanged rows again, so a full pass follows when the page has been still for this long. */
const SETTLE_MS = 200;
/** A requested frame starts a little later, so it is requested this much early to be on time. */
const EARLY_MS = 8;
/**
 * On a slow machine, a pass that the user is waiting for needs more than one long slice. Finishing it in short slices
 * would take many frames.
 */
const LONG_SLICES_PER_PASS = 2;

/** How much of each frame is being used to mark the visible text. */
export type Load = 'none' | 'some' | 'full';

type Options = {
  rules: Rules;
  toneOf: (key: string) => Tone | undefined;
  /** Returns false once the extension has been updated or removed. The caller then stops the marking. */
  isAlive: () => boolean;
  /**
   * Called when a pass ends. If `isHurried` is true, another pass will follow, and work that is not urgent should wait
   * for it.
   */
  onMarks: (marks: readonly Mark[], isHurried: boolean) => void;
  /** Called when text may have been added, removed, shown or hidden anywhere in the document. */
  onTextChange: () => void;
  /** Called after a frame in which the load was not `full`. */
  onLoadDrop: () => void;
};

export function startMarking(options: Options, signal: AbortSignal) {
  const { rules, toneOf, isAlive, onMarks, onTextChange, onLoadDrop } = options;
  const { paint, chooseStyles } = createPainter(toneOf, signal);
  const beforeStyle = () => (mayBeStale || page.hasGrownMuch()) && chooseStyles(page.hasGrownMuch());
  const frame = afterLayout(step, beforeStyle, signal);
  const scanArea = trackScanArea();
  const budget = createBudget();
  const page = watchPage(onChange, scanArea.scrolled, signal);

  let marks: readonly Mark[] = [];
  /** Marks that the current pass has found and that are not painted yet. */
  let newMarks: Mark[] = [];
  let cache = emptyPassCache();
  let pass: ReturnType<typeof scanViewport> | undefined;
  let longSlicesLeft = 0;
  /** The kinds of change since the last pass began. */
  const changes = new Set<Change>(['input']);
  let [startedAt, dueAt, settlesAt, emptyPasses] = [-Infinity, 0, Infinity, 0];
  let [isIdle, isStreaming, mayBeStale] = [true, false, true];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let timerAt = Infinity;
  /** Whether text has been changed or removed since the last pass began. */
  let hasLostText = false;
  /**
   * Whether the page has scrolled since it last settled. It starts as true, because a page may open already scrolled.
   */
  let hasScrolled = true;

  /**
   * Requests the next step. An existing timer is kept if it fires early enough, because setting a timer for each event
   * would cost more than an occasional unneeded step.
   */
  function schedule(): void {
    if (frame.isRequested()) return;
    const at = Math.min(dueAt, settlesAt) - EARLY_MS;
    if (pass || at <= performance.now()) return frame.request();
    if (at >= timerAt) return;
    clearTimeout(timer);
    timerAt = at;
    timer = setTimeout(() => {
      timerAt = Infinity;
      frame.request();
    }, at - performance.now());
  }

  /**
   * Removes the marks whose text has changed, so that a cell loses its colour in the same frame that shows its new
   * text.
   */
  function dropChanged(): void {
    if (!page.takeTextLoss()) return;
    hasLostText = true;
    const remaining = marks.filter(isUnchanged);
    if (remaining.length === marks.length) return;
    paint((marks = remaining));
    // The page may only have rendered the same value again. Scan at once, so that the value is never seen without its
    // mark.
    dueAt = 0;
  }

  function onContentChange(): void {
    // The change may come in a frame in which we cannot run again, so it is handled now.
    dropChanged();
    mayBeStale = true;
  }

  function suspend(): void {
    page.disconnect();
    clearTimeout(timer);
    timerAt = Infinity;
  }

  function onChange(change: Change): void {
    if (document.hidden) return suspend();
    changes.add(change);
    if (change === 'input') emptyPasses = 0;
    if (change === 'scroll') hasScrolled = true;
    if (change === 'content') onContentChange();
    if (change === 'content' || change === 'style') onTextChange();
    if (change === 'content' || change === 'scroll') {
      settlesAt = performance.now() + SETTLE_MS;
      frame.request();
    }
    dueAt = Math.min(
      dueAt,
      startedAt + (change === 'style' && emptyPasses >= MAX_EMPTY_PASSES ? EMPTY_PASS_GAP_MS : GAP_MS[change]),
    );
    schedule();
  }

  function beginPass(now: number, isSettled: boolean): void {
    const isAwaited = !isSettled && [...changes].some((change) => change !== 'pointer');
    const mayTakeLong = isIdle || budget.allowsLongSlice() || document.readyState === 'loading';
    longSlicesLeft = isAwaited && (mayTakeLong || (!marks.length && page.hasGrownMuch())) ? LONG_SLICES_PER_PASS : 0;
    const { floatCandidates, changed } = page.takeChanges();
    const isQuick = !isSettled && !changes.has('style') && !changes.has('input') && settlesAt < Infinity;
    isStreaming = isQuick && !isIdle && changes.has('content');
    const area = scanArea.nextArea(changes.has('content') || changes.has('input'), isStreaming);
    const findsStickyHeaders = isSettled && hasScrolled;
    if (isSettled) [settlesAt, hasScrolled] = [Infinity, false];
    [startedAt, dueAt, isIdle] = [now, Infinity, false];
    changes.clear();
    hasLostText = false;
    page.watch(document);
    pass = scanViewport(cache, {
      rules,
      area,
      floatCandidates,
      findsStickyHeaders,
      pause: budget.isSpent,
      onNew: (mark) => newMarks.push(mark),
      changed: isQuick ? changed : undefined,
      onShadowRoot: page.watch,
    });
  }

  const unchangedOnly = (found: Mark[]) => (hasLostText ? found.filter(isUnchanged) : found);

  function show(next: readonly Mark[]): boolean {
    marks = next;
    const hasChanged = paint(marks);
    onMarks(marks, isStreaming && !budget.hasTimeLeft());
    return hasChanged;
  }

  function step(frameBeganAt: number): void {
    if (!isAlive() || document.hidden) return;
    const now = performance.now();
    budget.open(now, frameBeganAt, isStreaming);
    if (mayBeStale) dropChanged();
    // More changes are likely, and we cannot always run in a frame that has already begun. So the next frame is
    // requested in advance.
    if (mayBeStale) frame.request();
    mayBeStale = false;

    let latest: readonly Mark[] | undefined;
    let isLong = false;
    // A pass that continues from the last frame may end early enough for the next pass to begin in this frame.
    for (let turns = pass ? 2 : 1; turns > 0; turns--) {
      const isSettled = settlesAt - now <= EARLY_MS && !changes.has('content');
      if (!pass && (dueAt - now <= EARLY_MS || isSettled || scanArea.isNearEdge())) beginPass(now, isSettled);
      isLong = pass !== undefined && longSlicesLeft-- > 0;
      if (isLong) budget.extend();
      const result = pass?.next();
      if (!result?.done) break;
      if (budget.isSpent()) turns = 0;
      pass = undefined;
      newMarks = [];
      cache = result.value.cache;
      latest = unchangedOnly(result.value.marks);
      isIdle = settlesAt === Infinity && !changes.has('style');
    }
    budget.close(frame.isRequested() || pass !== undefined);
    if (latest) emptyPasses = show(latest.concat(newMarks.splice(0))) ? 0 : emptyPasses + 1;
    // Paint before the pass ends. Streaming rows may be gone by then, and a long slice has usually covered the screen.
    else if (newMarks.length && (isStreaming || isLong))
      paint((marks = marks.concat(unchangedOnly(newMarks.splice(0)))));
    if (latest && scanArea.scrolled.size) frame.request();
    if (load() !== 'full') onLoadDrop();
    schedule();
  }

  const load = (): Load => (settlesAt === Infinity ? 'none' : budget.isBusy() ? 'full' : 'some');

  document.addEventListener('visibilitychange', () => onChange('content'), { signal });
  signal.addEventListener('abort', () => clearTimeout(timer));
  if (!document.hidden) frame.request();
  /** Starts a pass in the next frame. */
  const hurry = () => onChange('input');
  return { marks: () => marks, hurry, repaint: () => void paint(marks), load };
}
