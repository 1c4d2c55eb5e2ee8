// Finds the mark to jump to, for the keys, the popup and the side panel. It tries the marks near the viewport first, and
// then searches the whole document.
import { keyOf } from '@/lib/intel/indicator';
import { entriesOf } from './entries';
import { watchChosenRow } from './focused-row';
import { FAST_PACE, readDocument, type OnFind } from './marks/scan-document';
import type { Rules } from './marks/finds';
import { boxesOf, parentElementOf, isUnobscured, isOnScreen, isSamePlace, createMark, type Mark } from './marks/mark';
import { bringIntoView } from './marks/scroll-to';
import { ancestorsOf } from './text/flat-tree';
import { containsPoint } from './text/geometry';
import { virtualTableOf } from './virtual-tables';

const MAX_SKIPPED = 300;
/** A virtual table is scrolled when a step gets this close to its edge, so that the next rows are drawn in time. */
const TABLE_MARGIN_PX = 70;

type Page = {
  rules: Rules;
  marks: () => readonly Mark[];
  /** Resolves when the page has had time to draw after a scroll, and has been marked again. */
  redrawn: () => Promise<void>;
};

/** `isWanted` leaves some marks out. `from` is the mark whose card is open. */
type Move = { by: 1 | -1; entering: boolean; isWanted: (mark: Mark) => boolean; from?: Mark };

/** This is checked before scrolling, because scrolling would move the page behind the dialog. */
function isBehindDialog(mark: Mark): boolean {
  const [parent, modal] = [
    parentElementOf(mark),
    [...document.getElementsByTagName('dialog')].findLast((each) => each.matches(':modal')),
  ];
  return Boolean(parent && modal && parent !== modal && ![...ancestorsOf(parent)].includes(modal));
}

const isInside = (mark: Mark, element: Element) => element.contains(parentElementOf(mark));

/** A virtual table reuses its rows, so their order in the document is not the one on screen. */
function inVisualOrder(marks: readonly Mark[]): Mark[] {
  const placed = marks.flatMap((mark) =>
    boxesOf(mark)
      .slice(0, 1)
      .map((box) => ({ mark, box })),
  );
  return placed
    .toSorted(({ box: a }, { box: b }) => (a.bottom <= b.top + 2 ? -1 : b.bottom <= a.top + 2 ? 1 : a.left - b.left))
    .map(({ mark }) => mark);
}

export function createStepper({ rules, marks: currentMarks, redrawn }: Page, signal: AbortSignal) {
  let cursor: Mark | undefined;
  const chosenRow = watchChosenRow(signal);
  const readAll = (onFind: OnFind) => readDocument({ rules, pace: () => FAST_PACE, onFind }, signal);
  const ordered = (marks: readonly Mark[], by: Move['by']) => (by > 0 ? marks : marks.toReversed());

  /** Finds the mark before or after `from` in the document. Without `from`, it finds the first or last mark. */
  async function findAdjacent(from: Mark | undefined, { by, isWanted }: Move): Promise<Mark | undefined> {
    let found: Mark | undefined;
    let isPast = !from;
    await readAll((find, run) => {
      const mark = createMark(run, find);
      const isCursor = from !== undefined && isSamePlace(mark, from);
      if ((by < 0 ? !isCursor : isPast) && isWanted(mark)) found = mark;
      isPast ||= isCursor;
      return by < 0 ? isCursor : found !== undefined;
    });
    return found;
  }

  /** The row's first value, or else the nearest one beyond the row. */
  function startAt(row: Element, { by, isWanted }: Move): Mark | undefined {
    const { top, bottom } = row.getBoundingClientRect();
    const shown = ordered(inVisualOrder(currentMarks().filter(isWanted).filter(isOnScreen)), by);
    const isReached = (mark: Mark) => boxesOf(mark).some((box) => (by > 0 ? box.bottom > top : box.top < bottom));
    return shown.find((mark) => isInside(mark, row)) ?? shown.find(isReached);
  }

  async function startInView(move: Move): Promise<Mark | undefined> {
    const shown = currentMarks().filter(isOnScreen);
    const marks = ordered(shown[0] && virtualTableOf(shown[0]) ? inVisualOrder(shown) : shown, move.by);
    return marks.find((mark) => move.isWanted(mark) && isUnobscured(mark)) ?? findAdjacent(marks.at(-1), move);
  }

  async function after(from: Mark, move: Move): Promise<Mark | undefined> {
    const table = virtualTableOf(from)?.element;
    const inTable = table && inVisualOrder(currentMarks().filter((mark) => isInside(mark, table)));
    const marks = ordered(inTable ?? currentMarks(), move.by);
    const at = marks.findIndex((mark) => isSamePlace(mark, from));
    const neighbour = at < 0 ? undefined : marks.slice(at + 1).find(move.isWanted);
    // Only text near the viewport is marked, so the real neighbour may be in a gap between those marks.
    if (neighbour && (table || isOnScreen(neighbour))) return neighbour;
    if (!table) return findAdjacent(from, move);
    return (await scrollOn(marks.at(-1), table, move)) ?? findAdjacent(from, beyond(table, move));
  }

  const beyond = (table: Element, move: Move): Move => ({
    ...move,
    isWanted: (mark) => move.isWanted(mark) && !isInside(mark, table),
  });

  /** Scrolls through a virtual table, from its last drawn mark, until a wanted one is drawn or the table ends. */
  async function scrollOn(start: Mark | undefined, table: Element, move: Move): Promise<Mark | undefined> {
    for (let last = start; last && !signal.aborted;) {
      if (!bringIntoView(last, Infinity)) return undefined;
      const [edge] = boxesOf(last);
      await redrawn();
      const isFurther = (mark: Mark) =>
        edge && boxesOf(mark).some((box) => (move.by > 0 ? box.top >= edge.bottom - 2 : box.bottom <= edge.top + 2));
      const further = ordered(
        inVisualOrder(currentMarks().filter((mark) => isInside(mark, table) && isFurther(mark))),
        move.by,
      );
      const found = further.find(move.isWanted);
      if (found) return found;
      last = further.at(-1);
    }
    return undefined;
  }

  /** Scrolls to a mark. A virtual table may draw the row again, so the mark that is then in its place is returned. */
  async function show(mark: Mark): Promise<Mark> {
    const isVirtual = virtualTableOf(mark) !== undefined;
    if (!bringIntoView(mark, isVirtual ? TABLE_MARGIN_PX : 0) || !isVirtual) return mark;
    const [box] = boxesOf(mark);
    await redrawn();
    const isInPlace = (each: Mark) =>
      box && each.key === mark.key && boxesOf(each).some((now) => containsPoint(now, box.x, box.y, box.height / 2));
    return currentMarks().find(isInPlace) ?? mark;
  }

  function first(move: Move): Promise<Mark | undefined> | Mark {
    const row = chosenRow();
    if (move.entering) return findAdjacent(undefined, move);
    const from = move.from ?? cursor;
    const inRow = row && !move.from ? startAt(row, move) : undefined;
    return inRow ?? (from && isOnScreen(from) ? after(from, move) : startInView(move));
  }

  /**
   * Skips marks that stay hidden even after scrolling to them, such as those behind a dialog or in a closed side panel.
   */
  async function step(move: Move): Promise<Mark | undefined> {
    cursor = await first(move);
    for (let skipped = 0; cursor && skipped < MAX_SKIPPED; skipped++) {
      if (!isBehindDialog(cursor)) {
        cursor = await show(cursor);
        if (isUnobscured(cursor)) return cursor;
      }
      cursor = await after(cursor, move);
    }
    return undefined;
  }

  async function search(key: string): Promise<Mark | undefined> {
    const isMatch = (mark: Mark) => mark.key === key || mark.otherKey === key;
    const near = currentMarks().filter((mark) => isMatch(mark) && boxesOf(mark).length);
    let found = near.find(isOnScreen) ?? near[0];
    if (!found)
      await readAll((find, run) => {
        if (entriesOf(find.subject).some(({ indicator }) => keyOf(indicator) === key)) found = createMark(run, find);
        return found !== undefined;
      });
    return (cursor = found && (await show(found)));
  }

  return { step, search };
}
