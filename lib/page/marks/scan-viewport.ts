// One pass over the text near the viewport. Text that has not changed since the last pass keeps its `Mark` objects.
//
// The pass is a generator that yields whenever `pause` returns true. It reads the document first, and then the fixed
// and sticky elements that it did not reach. A row is cached only if all of it was read.
import { MAX_ROW_HEIGHT_PX } from '../text/rows';
import type { Piece, Run } from '../text/runs';
import { readRuns, type Reader } from '../text/walk';
import { findsIn, type Rules } from './finds';
import { floatingAncestor, stickyHeadersBefore } from './floating';
import { createMarks, type Mark } from './mark';

/**
 * A quick pass reuses a whole row if nothing in it has changed. But a change elsewhere can restyle a row, so each quick
 * pass also reads a few rows that have not been read for a while.
 */
const OLD_ROWS_PER_PASS = 2;
const OLD_MS = 1000;

type ScannedRun = { run: Run; targets: string; marks: Mark[] };
type Row = { reads: ScannedRun[]; readAt: number; needsReread: boolean };

/**
 * What one pass keeps for the next: the rows that were read completely, all other runs by their first node, and the
 * fixed or sticky elements.
 */
export type PassCache = { rows: Map<Element, Row>; runsOutsideRows: Map<Text, ScannedRun[]>; floating: Element[] };

export const emptyPassCache = (): PassCache => ({ rows: new Map(), runsOutsideRows: new Map(), floating: [] });

type Options = Pick<Reader, 'area' | 'pause' | 'onShadowRoot'> & {
  rules: Rules;
  floatCandidates: Iterable<Element>;
  /** Whether to search backwards from the visible rows for a sticky header that stayed on screen after a scroll. */
  findsStickyHeaders: boolean;
  /** Called for each mark that the last pass did not have, as soon as it is found. */
  onNew: (mark: Mark) => void;
  /**
   * The elements in which something has changed. If this is given, the pass is a quick one. Otherwise it reads
   * everything in the area.
   */
  changed?: ReadonlySet<Element>;
};

const addTarget = (all: string, { link }: Piece) => (link ? all + link.href : all);

const isSameRun = (a: Run, b: Run) =>
  a.text === b.text &&
  a.cutBefore === b.cutBefore &&
  a.cutAfter === b.cutAfter &&
  a.pieces.length === b.pieces.length &&
  a.pieces.every(({ node, from, at, title, nodeLength }, index) => {
    const other = b.pieces[index];
    return (
      node === other?.node &&
      from === other.from &&
      at === other.at &&
      title === other.title &&
      nodeLength === other.nodeLength
    );
  });

const findSameRun = (reads: ScannedRun[], run: Run, targets: string) =>
  reads.find((read) => isSameRun(read.run, run) && read.targets === targets);

export function* scanViewport(
  previous: PassCache,
  options: Options,
): Generator<void, { marks: Mark[]; cache: PassCache }> {
  const { rules, changed, floatCandidates, findsStickyHeaders, onNew, ...walkOptions } = options;
  const cache = emptyPassCache();
  const marks: Mark[] = [];
  const entered = new Set<Element>();
  const now = performance.now();
  let oldRowsLeft = OLD_ROWS_PER_PASS;
  let row: { element: Element; reads: ScannedRun[]; earlier?: ScannedRun[]; isWhole: boolean } | undefined;

  const keepMark = (mark: Mark) => marks.push(mark);
  const keepMarks = (read: ScannedRun) => read.marks.forEach(keepMark);

  function keepOutsideRow(read: ScannedRun): void {
    const first = read.run.pieces[0]?.node;
    if (first && !cache.runsOutsideRows.get(first)?.push(read)) cache.runsOutsideRows.set(first, [read]);
    // The walk does not call `onEnter` for plain cells. Outside a complete row, nothing else records that this cell has
    // been read.
    if (first?.parentElement) entered.add(first.parentElement);
  }

  function onRun(run: Run): void {
    const first = run.pieces[0]?.node;
    const targets = run.pieces.reduce(addTarget, '');
    const earlier = row?.earlier ?? (first && previous.runsOutsideRows.get(first));
    let read = earlier && findSameRun(earlier, run, targets);
    if (!read) {
      read = { run, targets, marks: createMarks(run, findsIn(run, rules)) };
      read.marks.forEach(onNew);
    }
    keepMarks(read);
    if (row) row.reads.push(read);
    else keepOutsideRow(read);
  }

  function reuseCachedRow(element: Element): boolean {
    const known = changed && !changed.has(element) && previous.rows.get(element);
    if (!known) return false;
    known.needsReread ||= now - known.readAt > OLD_MS && oldRowsLeft-- > 0;
    if (known.needsReread) return false;
    known.reads.forEach(keepMarks);
    cache.rows.set(element, known);
    return true;
  }

  function onEnter(element: Element, height?: number): boolean {
    if (entered.has(element)) return false;
    entered.add(element);
    if (row || !height || height > MAX_ROW_HEIGHT_PX) return true;
    if (reuseCachedRow(element)) return false;
    row = { element, reads: [], earlier: previous.rows.get(element)?.reads, isWhole: true };
    return true;
  }

  function reuseRow(element: Element): boolean {
    if (row || entered.has(element) || !reuseCachedRow(element)) return false;
    entered.add(element);
    return true;
  }

  function onLeave(element: Element): void {
    if (row?.element !== element) return;
    if (row.isWhole) cache.rows.set(element, { reads: row.reads, readAt: now, needsReread: false });
    else row.reads.forEach(keepOutsideRow);
    row = undefined;
  }

  const reader: Reader = {
    ...walkOptions,
    isQuick: changed !== undefined,
    onRun,
    onEnter,
    reuseRow,
    onLeave,
    onSkipped: () => void (row && (row.isWhole = false)),
  };
  yield* readRuns(document.documentElement, reader);
  const stickyHeaders = findsStickyHeaders ? yield* stickyHeadersBefore(cache.rows.keys(), options.pause) : [];
  for (const candidate of [...previous.floating, ...floatCandidates, ...stickyHeaders]) {
    if (options.pause()) yield;
    const floating = floatingAncestor(candidate, entered, cache.rows);
    if (!floating) continue;
    cache.floating.push(floating);
    yield* readRuns(floating, reader);
  }
  return { marks, cache };
}
