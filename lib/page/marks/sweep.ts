// One pass over the text near the viewport. What has not changed since the last pass keeps its marks.
import { isTypable } from '../text/elements';
import { ancestorsOf } from '../text/flat-tree';
import { overlaps, viewport } from '../text/geometry';
import type { Run } from '../text/runs';
import { readRuns, type Reader } from '../text/walk';
import { findsIn, type Rules } from './finds';
import { markOf, type Mark } from './mark';

/** Marks reach this many viewport heights past each edge. Every range that is painted costs the browser time. */
export const MARGIN = 0.6;

type Read = { run: Run; targets: string; marks: Mark[] };

/** What one pass hands to the next: runs by their first node, and the elements that float free of their parents. */
export type Memory = { reads: Map<Text, Read[]>; floating: Element[] };

type Options = Pick<Reader, 'pause' | 'onShadowRoot'> & { rules: Rules; suspects: Iterable<Element> };

const targetsOf = ({ pieces }: Run) => pieces.reduce((all, { link }) => (link ? all + link.href : all), '');

const isSameRun = (a: Run, b: Run) =>
  a.text === b.text &&
  a.cutBefore === b.cutBefore &&
  a.cutAfter === b.cutAfter &&
  a.pieces.length === b.pieces.length &&
  a.pieces.every((piece, at) => {
    const other = b.pieces[at];
    return (
      piece.node === other?.node &&
      piece.from === other.from &&
      piece.at === other.at &&
      piece.title === other.title &&
      piece.nodeLength === other.nodeLength
    );
  });

/** A pane that is fixed or pinned can be in view while its parent is far away, where the walk does not look. */
function floatingAround(suspect: Element, entered: Set<Element>): Element | undefined {
  if (entered.has(suspect) || !suspect.checkVisibility({ opacityProperty: true })) return undefined;
  const area = viewport();
  let outermost: Element | undefined;
  for (const element of [suspect, ...ancestorsOf(suspect)]) {
    if (isTypable(element)) return undefined;
    if (entered.has(element) || getComputedStyle(element).position === 'static') continue;
    if (overlaps(element.getBoundingClientRect(), area)) outermost = element;
  }
  return outermost;
}

export function* sweep(before: Memory, options: Options): Generator<void, { marks: Mark[]; memory: Memory }> {
  const memory: Memory = { reads: new Map(), floating: [] };
  const marks: Mark[] = [];
  const entered = new Set<Element>();

  function onRun(run: Run): void {
    const first = run.pieces[0]?.node;
    if (!first) return;
    const targets = targetsOf(run);
    const known = before.reads.get(first)?.find((read) => read.targets === targets && isSameRun(read.run, run));
    const read = known ?? { run, targets, marks: findsIn(run, options.rules).map((find) => markOf(run, find)) };
    memory.reads.set(first, [...(memory.reads.get(first) ?? []), read]);
    for (const mark of read.marks) marks.push(mark);
  }

  const reader: Reader = {
    area: viewport(innerHeight * MARGIN),
    pause: options.pause,
    onShadowRoot: options.onShadowRoot,
    onElement: (element) => !entered.has(element) && Boolean(entered.add(element)),
    onRun,
  };
  yield* readRuns(document.documentElement, reader);
  for (const suspect of [...before.floating, ...options.suspects]) {
    if (options.pause()) yield;
    const floating = floatingAround(suspect, entered);
    if (!floating) continue;
    memory.floating.push(floating);
    yield* readRuns(floating, reader);
  }
  return { marks, memory };
}
