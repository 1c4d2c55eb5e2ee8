// When the next pass is due, and of which kind it is. It only keeps time, and never touches the page.
import type { Change } from './watch';

/** The least time from the start of one pass to the next. A scroll starts one only near the edge of the marked area. */
const GAP_MS: Record<Change, number> = {
  input: 0,
  content: 40,
  style: 40,
  counter: 400,
  pointer: 400,
  scroll: Infinity,
};
/** A spinner changes styles all the time. After this many passes that found nothing new, such changes wait longer. */
const MOST_EMPTY_PASSES = 8;
/** They then wait this many times as long as a pass takes, within these bounds. */
const IDLE_GAP = { times: 40, least: 300, most: 3000 };
/** The page counts as settled when it has been still for this long. */
const SETTLE_MS = 200;

export type Plan = {
  /** A quick pass reuses the rows in which nothing has changed. */
  isQuick: boolean;
  /** The page's content may have moved, so the area is measured afresh. */
  hasMoved: boolean;
  /** This is the first pass of a settled page since it was scrolled. */
  isAfterScroll: boolean;
};

export function createTimetable() {
  const changes = new Set<Change>(['input']);
  /** `fullAt` is when the last full pass began. */
  let [startedAt, fullAt, dueAt, settlesAt] = [-Infinity, -Infinity, 0, Infinity];
  let [emptyPasses, lastPassMs] = [0, 0];
  // A page may open already scrolled.
  let hasScrolled = true;

  function gapAfter(change: Change): number {
    const isIdle = emptyPasses >= MOST_EMPTY_PASSES && change !== 'content';
    const idleGap = Math.min(IDLE_GAP.most, Math.max(IDLE_GAP.least, lastPassMs * IDLE_GAP.times));
    return Math.max(GAP_MS[change], isIdle ? idleGap : 0);
  }

  return {
    /** It is infinite while nothing has changed. */
    nextAt: () => Math.min(dueAt, settlesAt),
    isSettled: () => settlesAt === Infinity,

    note(change: Change, now: number): void {
      changes.add(change);
      if (change === 'input') emptyPasses = 0;
      if (change === 'scroll') hasScrolled = true;
      if (change === 'content' || change === 'counter' || change === 'scroll') settlesAt = now + SETTLE_MS;
      // A clock that ticks once a second then gets one pass a tick, when the page has settled.
      dueAt = Math.min(dueAt, (change === 'counter' ? now : startedAt) + gapAfter(change));
    },

    hurry: (): void => void (dueAt = 0),

    begin(now: number): Plan {
      const hasSettled = settlesAt <= now && !changes.has('content');
      const isRestyled = changes.has('input') || (changes.has('style') && fullAt + gapAfter('style') <= now);
      const plan = {
        isQuick: !hasSettled && !isRestyled && settlesAt < Infinity,
        hasMoved: changes.has('content') || changes.has('counter') || changes.has('input'),
        isAfterScroll: hasSettled && hasScrolled,
      };
      if (hasSettled) [settlesAt, hasScrolled] = [Infinity, false];
      if (!plan.isQuick) fullAt = now;
      [startedAt, dueAt] = [now, Infinity];
      // A quick pass does not see new styles, so those still wait for a full one.
      for (const change of changes) if (!plan.isQuick || change !== 'style') changes.delete(change);
      return plan;
    },

    end(hasNews: boolean, workMs: number): void {
      emptyPasses = hasNews ? 0 : emptyPasses + 1;
      lastPassMs = workMs;
    },
  };
}
