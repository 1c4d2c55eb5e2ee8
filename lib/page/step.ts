// Finds the mark to go to from the keyboard or from the popup's list, near the viewport if it can and else anywhere.
import { keyOf } from '@/lib/intel/indicator';
import { BRISK, readDocument, type OnFind } from './marks/census';
import type { Rules } from './marks/finds';
import { boxesOf, isOnScreen, isSamePlace, markOf, type Mark } from './marks/mark';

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

  async function next(by: 1 | -1, entering: boolean): Promise<Mark | undefined> {
    const marks = by > 0 ? currentMarks() : currentMarks().toReversed();
    const from = cursor;
    if (entering) return beside(undefined, by);
    if (!from || !isOnScreen(from)) return marks.find(isOnScreen) ?? beside(undefined, by);
    const at = marks.findIndex((mark) => isSamePlace(mark, from));
    const neighbour = at < 0 ? undefined : marks[at + 1];
    // The marks near the viewport have gaps between them, and one of those may hold the true neighbour.
    return neighbour && isOnScreen(neighbour) ? neighbour : beside(from, by);
  }

  async function search(key: string): Promise<Mark | undefined> {
    let found = currentMarks().find((mark) => mark.key === key && boxesOf(mark).length);
    const onFind: OnFind = (find, run) => {
      if (find.subject.indicator && keyOf(find.subject.indicator) === key) found = markOf(run, find);
      return found !== undefined;
    };
    if (!found) await readDocument({ rules, pace: () => BRISK, onFind }, signal);
    return found;
  }

  return {
    step: async (by: 1 | -1, entering: boolean) => (cursor = await next(by, entering)),
    search: async (key: string) => (cursor = await search(key)),
  };
}
