// Finds the mark to go to from the keyboard or from the popup's list, near the viewport if it can and else anywhere.
import { keyOf } from '@/lib/intel/indicator';
import { BRISK, readDocument, type OnFind } from './marks/scan-document';
import type { Rules } from './marks/finds';
import { boxesOf, bringIntoView, holderOf, isInSight, isOnScreen, isSamePlace, markOf, type Mark } from './marks/mark';
import { ancestorsOf } from './text/flat-tree';

const MOST_SKIPPED = 300;

/** Checked before any scrolling, which would move the page behind the dialog. */
function isBehindDialog(mark: Mark): boolean {
  const [holder, modal] = [
    holderOf(mark),
    [...document.getElementsByTagName('dialog')].findLast((each) => each.matches(':modal')),
  ];
  return Boolean(holder && modal && holder !== modal && ![...ancestorsOf(holder)].includes(modal));
}

export function createStepper(rules: Rules, currentMarks: () => readonly Mark[], signal: AbortSignal) {
  let cursor: Mark | undefined;

  /** With no mark to start from, this gives the document's first or last. */
  async function beside(from: Mark | undefined, by: 1 | -1): Promise<Mark | undefined> {
    let found: Mark | undefined;
    let isPast = !from;
    const onFind: OnFind = (find, run) => {
      const mark = markOf(run, find);
      const isCursor = from !== undefined && isSamePlace(mark, from);
      if (by < 0 ? !isCursor : isPast) found = mark;
      const isDone = by < 0 ? isCursor : isPast;
      isPast ||= isCursor;
      return isDone;
    };
    await readDocument({ rules, pace: () => BRISK, onFind }, signal);
    return found;
  }

  async function next(by: 1 | -1, entering: boolean, isSkipping: boolean): Promise<Mark | undefined> {
    const marks = by > 0 ? currentMarks() : currentMarks().toReversed();
    const from = cursor;
    if (entering) return beside(undefined, by);
    if (!from || (!isSkipping && !isOnScreen(from))) return marks.find(isOnScreen) ?? beside(undefined, by);
    const at = marks.findIndex((mark) => isSamePlace(mark, from));
    const neighbour = at < 0 ? undefined : marks[at + 1];
    // The marks near the viewport have gaps between them, and one of those may hold the true neighbour.
    return neighbour && isOnScreen(neighbour) ? neighbour : beside(from, by);
  }

  async function search(key: string): Promise<Mark | undefined> {
    let found = currentMarks().find((mark) => (mark.key === key || mark.otherKey === key) && boxesOf(mark).length);
    const onFind: OnFind = (find, run) => {
      const { indicator, linkText, linkTarget } = find.subject;
      if ([indicator, linkText?.names, linkTarget].some((each) => each && keyOf(each) === key))
        found = markOf(run, find);
      return found !== undefined;
    };
    if (!found) await readDocument({ rules, pace: () => BRISK, onFind }, signal);
    return found;
  }

  /** Passes over marks that cannot be seen even when scrolled to: behind a dialog, or in a closed drawer. */
  async function step(by: 1 | -1, entering: boolean): Promise<Mark | undefined> {
    for (let skipped = 0; skipped < MOST_SKIPPED; skipped++) {
      cursor = await next(by, entering && !skipped, skipped > 0);
      if (!cursor) return undefined;
      if (isBehindDialog(cursor)) continue;
      bringIntoView(cursor);
      if (isInSight(cursor)) return cursor;
    }
    return undefined;
  }

  return {
    step,
    search: async (key: string) => (cursor = await search(key)),
  };
}
