// Decides when to pass over the viewport, and paints what a pass finds.
import type { Verdict } from '@/lib/intel/findings';
import { createBudget } from './budget';
import type { Rules } from './finds';
import { afterLayout } from './after-layout';
import { createPainter } from './highlights';
import { isUnchanged, type Mark } from './mark';
import { trackScanArea } from './scan-area';
import { emptyPassCache, scanViewport } from './scan-viewport';
import { watchPage, type Change } from './watch';

/** The least time from one pass to the next, by what asked for it. A scroll asks only when it runs out of marks. */
const GAP_MS: Record<Change, number> = { input: 0, content: 40, style: 40, pointer: 400, scroll: Infinity };
/** A spinner restyles the page without end. After this many passes that found nothing new, it waits longer. */
const MAX_EMPTY_PASSES = 8;
const EMPTY_PASS_GAP_MS = 300;
/** Quick passes take unchanged rows on trust, so a thorough one follows when the page has been still this long. */
const SETTLE_MS = 200;
/** A frame is a moment off, so asking this much early still lands on time. */
const EARLY_MS = 8;
/** On a slow machine a pass that the user waits for overruns one long slice, and short ones would take many frames. */
const LONG_SLICES_PER_PASS = 2;

/** How much of each frame the marks in view are taking. */
export type Load = 'none' | 'some' | 'full';

type Options = {
  rules: Rules;
  toneOf: (key: string) => Verdict | undefined;
  /** False once the extension has gone; then the marking is stopped from outside. */
  isAlive: () => boolean;
  /** The page has been laid out and is about to be painted. A pass may take several such frames. */
  onLayout: () => void;
  /** A pass has ended. If it was hurried, another will follow, and what can wait should wait for that. */
  onMarks: (marks: readonly Mark[], isHurried: boolean) => void;
  /** Text may have come, gone, or been shown or hidden, anywhere in the document. */
  onTextChange: () => void;
  /** A frame has passed whose load was not full. */
  onEase: () => void;
};

export function startMarking(options: Options, signal: AbortSignal) {
  const { rules, toneOf, isAlive, onLayout, onMarks, onTextChange, onEase } = options;
  const { paint, chooseStyles, isHuge } = createPainter(toneOf, signal);
  const beforeStyle = () => (mayBeStale || page.hasGrownMuch()) && chooseStyles(page.hasGrownMuch());
  const frame = afterLayout(step, beforeStyle, signal);
  const scanArea = trackScanArea();
  const budget = createBudget();
  const page = watchPage(onChange, scanArea.scrolled, signal);

  let marks: readonly Mark[] = [];
  /** Found by the pass under way, and not painted yet. */
  let newMarks: Mark[] = [];
  let cache = emptyPassCache();
  let pass: ReturnType<typeof scanViewport> | undefined;
  let longSlicesLeft = 0;
  /** What has happened since the last pass began. */
  const changes = new Set<Change>(['input']);
  let [startedAt, dueAt, settlesAt, emptyPasses] = [-Infinity, 0, Infinity, 0];
  let [isIdle, isStreaming, mayBeStale] = [true, false, true];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let timerAt = Infinity;
  /** Since the last pass began. */
  let hasLostText = false;
  /** Since the page last settled. It may have opened scrolled. */
  let hasScrolled = true;

  /** Leaves a timer that is early enough alone: setting one for each event would cost more than the odd idle step. */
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

  /** A changed cell loses its colour in the very frame that shows its new text. */
  function dropChanged(): void {
    if (!page.takeTextLoss()) return;
    hasLostText = true;
    const remaining = marks.filter(isUnchanged);
    if (remaining.length === marks.length) return;
    paint((marks = remaining));
    // The same value may only have been drawn anew, and should not be seen without its mark.
    dueAt = 0;
  }

  function onContentChange(): void {
    // The first change since our turn may be in a frame that we have no turn in any more.
    if (!mayBeStale) dropChanged();
    mayBeStale = true;
    frame.requestInCurrentFrame();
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
    onLayout();
    if (mayBeStale) dropChanged();
    // More is likely to follow, and a frame that is under way cannot always be joined, so we stay on hand.
    if (mayBeStale) frame.request();
    mayBeStale = false;

    let latest: readonly Mark[] | undefined;
    let isLong = false;
    // A pass that is left over from the last frame may end early enough for the next one to begin.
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
    // Rows that pour in may be gone before the pass ends, and a long slice has mostly covered the screen.
    else if (newMarks.length && (isStreaming || isLong))
      paint((marks = marks.concat(unchangedOnly(newMarks.splice(0)))));
    if (latest && scanArea.scrolled.size) frame.request();
    if (load() !== 'full') onEase();
    schedule();
  }

  const load = (): Load => (settlesAt === Infinity ? 'none' : budget.isBusy() ? 'full' : 'some');

  document.addEventListener('visibilitychange', () => onChange('content'), { signal });
  signal.addEventListener('abort', () => clearTimeout(timer));
  if (!document.hidden) frame.request();
  return { marks: () => marks, repaint: () => void paint(marks), load, isHuge };
}
