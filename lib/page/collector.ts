// Remembers the values that the user has scrolled past, because a virtual table removes their rows. It starts when the
// side panel first asks.
import { keyOf } from '@/lib/intel/indicator';
import { send } from '@/lib/platform/messages/send';
import { entriesOf, type PageEntries, type PageEntry } from './entries';
import { boxesOf, parentElementOf, type Mark } from './marks/mark';
import { scrollerOf, virtualTablesOf, type VirtualTable } from './virtual-tables';

const MOST_VALUES = 20_000;
/** Gaps up to this share of the visible rows' height are rounding, headers and borders, and not unseen rows. */
const SMALLEST_GAP = 0.1;
const GRID_PX = 8;

type Stretch = [from: number, to: number];

/** `places` are where it stood in virtual tables. `top` is how far down in its scroller the first of them is. */
type Seen = PageEntry & { places: Set<string>; scroller?: WeakRef<Element>; top?: number };

/** Adds a stretch to those seen before, and joins all that touch. */
function withStretch(seen: readonly Stretch[], [from, to]: Stretch): Stretch[] {
  const gap = (to - from) * SMALLEST_GAP;
  const touches = ([start, end]: Stretch) => start <= to + gap && end >= from - gap;
  const joined = [from - gap, to + gap, ...seen.filter(touches).flat()];
  return [...seen.filter((each) => !touches(each)), [Math.min(...joined), Math.max(...joined)]];
}

/** Another view of a console starts another collection. Its query string may change with every chosen row. */
const currentView = () => location.pathname + location.hash.replace(/\?.*/, '');

export function createCollector(currentMarks: () => readonly Mark[]) {
  const seen = new Map<string, Seen>();
  let stretches = new WeakMap<Element, Stretch[]>();
  let handled = new WeakSet<Mark>();
  let view: string | undefined;
  let isPanelWaiting = false;

  const isAllSeen = ({ element }: VirtualTable) => stretches.get(element)?.some(([from, to]) => from <= 0 && to >= 1);

  function restart(): void {
    seen.clear();
    [stretches, handled, view] = [new WeakMap(), new WeakSet(), currentView()];
  }

  function notePlace(entry: Seen, mark: Mark): void {
    const [[box], scroller] = [boxesOf(mark), scrollerOf(mark)];
    if (!box) return;
    const origin = scroller === document.scrollingElement ? { x: 0, y: 0 } : scroller.getBoundingClientRect();
    const [left, top] = [box.x - origin.x + scroller.scrollLeft, box.y - origin.y + scroller.scrollTop];
    entry.places.add(`${Math.round(left / GRID_PX)} ${Math.round(top / GRID_PX)}`);
    if (!entry.scroller?.deref()?.isConnected) Object.assign(entry, { scroller: new WeakRef(scroller), top });
  }

  function add(mark: Mark, tables: readonly VirtualTable[]): void {
    handled.add(mark);
    const isInTable = tables.some(({ element }) => element.contains(parentElementOf(mark)));
    for (const entry of entriesOf(mark.subject)) {
      const known = seen.get(keyOf(entry.indicator)) ?? { ...entry, places: new Set() };
      known.isLinkOnly &&= entry.isLinkOnly;
      if (isInTable) notePlace(known, mark);
      if (seen.size < MOST_VALUES) seen.set(keyOf(entry.indicator), known);
    }
  }

  function collect(): void {
    if (view !== currentView()) restart();
    const marks = currentMarks();
    const tables = virtualTablesOf(marks);
    const hadMore = !tables.every(isAllSeen);
    for (const { element, from, to } of tables)
      if (to > from) stretches.set(element, withStretch(stretches.get(element) ?? [], [from, to]));
    const added = marks.filter((mark) => !handled.has(mark));
    for (const mark of added) add(mark, tables);
    // One word is enough until the panel asks again. A panel that has closed never does.
    if (!isPanelWaiting || (!added.length && hadMore !== tables.every(isAllSeen))) return;
    isPanelWaiting = false;
    send({ type: 'finds-changed' }).catch(() => undefined);
  }

  return {
    onMarks: () => void (view !== undefined && collect()),
    start(isAfresh: boolean): void {
      if (isAfresh) restart();
      collect();
      isPanelWaiting = true;
    },
    /** Adds what has been collected to what the page holds now. */
    including(present: PageEntries): PageEntries {
      const all = new Map(present);
      if (view !== currentView()) return all;
      for (const [key, { indicator, isLinkOnly, places }] of seen)
        all.set(key, {
          indicator,
          count: Math.max(all.get(key)?.count ?? 1, places.size),
          isLinkOnly: isLinkOnly && all.get(key)?.isLinkOnly !== false,
        });
      return all;
    },
    /** Whether a table seems to hold rows that have not been seen. */
    hasMore: () => !virtualTablesOf(currentMarks()).every(isAllSeen),
    /** Scrolls to where a value stood, and says whether that is known. */
    scrollBackTo(key: string): boolean {
      const { scroller, top = 0 } = seen.get(key) ?? {};
      const element = scroller?.deref();
      element?.scrollTo({ top: top - element.clientHeight / 2, behavior: 'instant' });
      return element?.isConnected ?? false;
    },
  };
}
