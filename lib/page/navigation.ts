// Finds the mark to jump to, for the keyboard shortcuts and the popup's list. It tries the marks near the viewport
// first, and then searches the whole document.
import { keyOf } from '@/lib/intel/indicator';
import { FAST_PACE, readDocument, type OnFind } from './marks/scan-document';
import type { Rules } from './marks/finds';
import {
  boxesOf,
  bringIntoView,
  parentElementOf,
  isUnobscured,
  isOnScreen,
  isSamePlace,
  createMark,
  type Mark,
} from './marks/mark';
import { ancestorsOf } from './text/flat-tree';

const MAX_SKIPPED = 300;

/** This is checked before scrolling, because scrolling would move the page behind the dialog. */
function isBehindDialog(mark: Mark): boolean {
  const [parent, modal] = [
    parentElementOf(mark),
    [...document.getElementsByTagName('dialog')].findLast((each) => each.matches(':modal')),
  ];
  return Boolean(parent && modal && parent !== modal && ![...ancestorsOf(parent)].includes(modal));
}

export function createStepper(rules: Rules, currentMarks: () => readonly Mark[], signal: AbortSignal) {
  let cursor: Mark | undefined;

  /** Finds the mark before or after `from` in the document. Without `from`, it finds the first or last mark. */
  async function findAdjacent(from: Mark | undefined, direction: 1 | -1): Promise<Mark | undefined> {
    let found: Mark | undefined;
    let isPast = !from;
    const onFind: OnFind = (find, run) => {
      const mark = createMark(run, find);
      const isCursor = from !== undefined && isSamePlace(mark, from);
      if (direction < 0 ? !isCursor : isPast) found = mark;
      const isDone = direction < 0 ? isCursor : isPast;
      isPast ||= isCursor;
      return isDone;
    };
    await readDocument({ rules, pace: () => FAST_PACE, onFind }, signal);
    return found;
  }

  async function next(direction: 1 | -1, entering: boolean, isSkipping: boolean): Promise<Mark | undefined> {
    const marks = direction > 0 ? currentMarks() : currentMarks().toReversed();
    const from = cursor;
    if (entering) return findAdjacent(undefined, direction);
    if (!from || (!isSkipping && !isOnScreen(from)))
      return marks.find(isOnScreen) ?? findAdjacent(undefined, direction);
    const at = marks.findIndex((mark) => isSamePlace(mark, from));
    const neighbour = at < 0 ? undefined : marks[at + 1];
    // Only text near the viewport is marked, so the real neighbour may be in a gap between those marks.
    return neighbour && isOnScreen(neighbour) ? neighbour : findAdjacent(from, direction);
  }

  async function search(key: string): Promise<Mark | undefined> {
    let found = currentMarks().find((mark) => (mark.key === key || mark.otherKey === key) && boxesOf(mark).length);
    const onFind: OnFind = (find, run) => {
      const { indicator, linkText, linkTarget } = find.subject;
      if ([indicator, linkText?.names, linkTarget].some((each) => each && keyOf(each) === key))
        found = createMark(run, find);
      return found !== undefined;
    };
    if (!found) await readDocument({ rules, pace: () => FAST_PACE, onFind }, signal);
    return found;
  }

  /**
   * Skips marks that stay hidden even after scrolling to them, such as those behind a dialog or in a closed side panel.
   */
  async function step(direction: 1 | -1, entering: boolean): Promise<Mark | undefined> {
    for (let skipped = 0; skipped < MAX_SKIPPED; skipped++) {
      cursor = await next(direction, entering && !skipped, skipped > 0);
      if (!cursor) return undefined;
      if (isBehindDialog(cursor)) continue;
      bringIntoView(cursor);
      if (isUnobscured(cursor)) return cursor;
    }
    return undefined;
  }

  return {
    step,
    search: async (key: string) => (cursor = await search(key)),
  };
}
