// One pass over the text near the viewport. What has not changed since the last pass keeps its marks.
import { TALLEST_ROW_PX } from '../text/rows';
import type { Piece, Run } from '../text/runs';
import { readRuns, type Reader } from '../text/walk';
import { findsIn, type Rules } from './finds';
import { floatingAround, stuckBefore } from './floating';
import { marksOf, type Mark } from './mark';

/**
 * A quick pass takes a row over whole if nothing in it has changed. A change elsewhere can restyle a row, though, so
 * each also reads a few of those not read for a while.
 */
const OLD_ROWS_A_PASS = 2;
const OLD_MS = 1000;

type Read = { run: Run; targets: string; marks: Mark[] };
type Row = { reads: Read[]; readAt: number; isDue: boolean };

/**
 * What one pass hands to the next: the rows that were read whole, all other runs by their first node, and the elements
 * that float free of their parents.
 */
export type Memory = { rows: Map<Element, Row>; loose: Map<Text, Read[]>; floating: Element[] };

export const blankMemory = (): Memory => ({ rows: new Map(), loose: new Map(), floating: [] });

type Options = Pick<Reader, 'area' | 'pause' | 'onShadowRoot'> & {
  rules: Rules;
  suspects: Iterable<Element>;
  /** Also looks back from the rows in view for a header that a scroll has left stuck. */
  seeksStuck: boolean;
  /** Hears of each mark that the last pass did not have, as soon as it is found. */
  onNew: (mark: Mark) => void;
  /** The elements in which something has changed. With it the pass is a quick one; without, it reads everything. */
  changed?: ReadonlySet<Element>;
};

const addTarget = (all: string, { link }: Piece) => (link ? all + link.href : all);

const isSameRun = (a: Run, b: Run) =>
  a.text === b.text &&
  a.cutBefore === b.cutBefore &&
  a.cutAfter === b.cutAfter &&
  a.pieces.length === b.pieces.length &&
  a.pieces.every(({ node, from, at, title, nodeLength }, place) => {
    const other = b.pieces[place];
    return (
      node === other?.node &&
      from === other.from &&
      at === other.at &&
      title === other.title &&
      nodeLength === other.nodeLength
    );
  });

const sameAmong = (reads: Read[], run: Run, targets: string) =>
  reads.find((read) => isSameRun(read.run, run) && read.targets === targets);

export function* sweep(before: Memory, options: Options): Generator<void, { marks: Mark[]; memory: Memory }> {
  const { rules, changed, suspects, seeksStuck, onNew, ...walking } = options;
  const memory = blankMemory();
  const marks: Mark[] = [];
  const entered = new Set<Element>();
  const now = performance.now();
  let oldRowsLeft = OLD_ROWS_A_PASS;
  let row: { element: Element; reads: Read[]; earlier?: Read[]; isWhole: boolean } | undefined;

  const keepMark = (mark: Mark) => marks.push(mark);
  const keepMarks = (read: Read) => read.marks.forEach(keepMark);

  function keepLoose(read: Read): void {
    const first = read.run.pieces[0]?.node;
    if (first && !memory.loose.get(first)?.push(read)) memory.loose.set(first, [read]);
    // The walk does not tell of plain cells, and outside a whole row nothing else says that this one has been read.
    if (first?.parentElement) entered.add(first.parentElement);
  }

  function onRun(run: Run): void {
    const first = run.pieces[0]?.node;
    const targets = run.pieces.reduce(addTarget, '');
    const earlier = row?.earlier ?? (first && before.loose.get(first));
    let read = earlier && sameAmong(earlier, run, targets);
    if (!read) {
      read = { run, targets, marks: marksOf(run, findsIn(run, rules)) };
      read.marks.forEach(onNew);
    }
    keepMarks(read);
    if (row) row.reads.push(read);
    else keepLoose(read);
  }

  function takeOver(element: Element): boolean {
    const known = changed && !changed.has(element) && before.rows.get(element);
    if (!known) return false;
    known.isDue ||= now - known.readAt > OLD_MS && oldRowsLeft-- > 0;
    if (known.isDue) return false;
    known.reads.forEach(keepMarks);
    memory.rows.set(element, known);
    return true;
  }

  function onEnter(element: Element, height?: number): boolean {
    if (entered.has(element)) return false;
    entered.add(element);
    if (row || !height || height > TALLEST_ROW_PX) return true;
    if (takeOver(element)) return false;
    row = { element, reads: [], earlier: before.rows.get(element)?.reads, isWhole: true };
    return true;
  }

  function knows(element: Element): boolean {
    if (row || entered.has(element) || !takeOver(element)) return false;
    entered.add(element);
    return true;
  }

  function onLeave(element: Element): void {
    if (row?.element !== element) return;
    if (row.isWhole) memory.rows.set(element, { reads: row.reads, readAt: now, isDue: false });
    else row.reads.forEach(keepLoose);
    row = undefined;
  }

  const reader: Reader = {
    ...walking,
    isHasty: changed !== undefined,
    onRun,
    onEnter,
    knows,
    onLeave,
    onLeftOut: () => void (row && (row.isWhole = false)),
  };
  yield* readRuns(document.documentElement, reader);
  const stuck = seeksStuck ? yield* stuckBefore(memory.rows.keys(), options.pause) : [];
  for (const suspect of [...before.floating, ...suspects, ...stuck]) {
    if (options.pause()) yield;
    const floating = floatingAround(suspect, entered, memory.rows);
    if (!floating) continue;
    memory.floating.push(floating);
    yield* readRuns(floating, reader);
  }
  return { marks, memory };
}
