// Hears of everything that can change which text is in view. It only takes notes: reading waits for the next frame.
import { ownHosts, parentOf } from '../text/flat-tree';

/** `content` is text or nodes; `style` is what may have shown or hidden some; `pointer` is only a reason to look. */
export type Change = 'content' | 'style' | 'scroll' | 'pointer' | 'input';

const OBSERVED = { subtree: true, childList: true, characterData: true, attributes: true };
/** Each record that we are handed costs time, and after this many a pass over the viewport is due anyway. */
const FLOOD = 500;
const MOST_SUSPECTS = 12;

const addsMuch = ({ addedNodes }: MutationRecord) =>
  addedNodes.length > FLOOD ||
  (addedNodes[0] instanceof Element && addedNodes[0].getElementsByTagName('*').item(4 * FLOOD) !== null);

const losesText = ({ type, removedNodes }: MutationRecord) => type === 'characterData' || removedNodes.length > 0;

export function watchPage(onChange: (change: Change) => void, scrolled: Set<Element>, signal: AbortSignal) {
  const suspects = new Set<Element>();
  /** The elements around each change of text or nodes since the last pass began, or nothing if that is not known. */
  let changed: Set<Element> | undefined;
  /** Nothing is watched until the first pass, and a whole table may come before that. */
  let hasGrownMuch = true;
  /** Text may have been changed or removed, and not just added. */
  let hasLostText = true;
  let roots = new WeakSet<Node>();

  function suspect(node: Node | null | undefined): void {
    const element = node instanceof Element ? node : node?.parentElement;
    if (element && suspects.size < MOST_SUSPECTS) suspects.add(element);
  }

  function noteAround(node: Node): void {
    if (!changed) return;
    let element = node instanceof ShadowRoot ? node.host : node instanceof Text ? parentOf(node) : node;
    for (; element instanceof Element && !changed.has(element); element = parentOf(element)) changed.add(element);
  }

  const isOurs = (record: MutationRecord) => {
    const moved = record.addedNodes[0] ?? record.removedNodes[0];
    return moved instanceof Element && ownHosts.has(moved);
  };

  const observer = new MutationObserver((records) => {
    if (records.length > FLOOD || document.readyState === 'loading') {
      rest();
      hasGrownMuch = true;
      return onChange('content');
    }
    const theirs = records.filter((record) => record.type !== 'childList' || !isOurs(record));
    for (const { type, target } of theirs) if (type !== 'attributes') noteAround(target);
    hasLostText ||= theirs.some(losesText);
    for (const record of theirs.slice(-MOST_SUSPECTS)) suspect(record.addedNodes[0] ?? record.target);
    hasGrownMuch ||= theirs.slice(-MOST_SUSPECTS).some(addsMuch);
    if (theirs.length) onChange(theirs.every(({ type }) => type === 'attributes') ? 'style' : 'content');
  });

  /** Stops observing until the next pass, which reads everything afresh. */
  function rest(): void {
    observer.disconnect();
    roots = new WeakSet();
    changed = undefined;
    hasLostText = true;
  }

  function onScroll({ target }: Event): void {
    const scroller = target instanceof Element ? target : document.scrollingElement;
    if (signal.aborted || !scroller) return;
    scrolled.add(scroller);
    onChange('scroll');
  }

  function onRestyle({ target }: Event): void {
    if (signal.aborted || !(target instanceof Node)) return;
    suspect(target);
    onChange('style');
  }

  /** Changes and most events stop at a shadow root's edge, so each root in view is watched for itself. */
  function watch(root: Document | ShadowRoot): void {
    if (roots.has(root)) return;
    roots.add(root);
    observer.observe(root, OBSERVED);
    // Tying a shadow root to the signal would keep it alive after the page has dropped it.
    const options = { capture: true, passive: true, signal: root === document ? signal : undefined };
    root.addEventListener('scroll', onScroll, options);
    for (const type of ['transitionend', 'animationend', 'toggle', 'slotchange', 'load']) {
      root.addEventListener(type, onRestyle, options);
    }
  }

  const listen = (type: string, change: Change) => {
    const hear = (event: Event) => {
      const [target] = event.composedPath();
      if (target instanceof Element && ownHosts.has(target)) return;
      if (target instanceof Element && (change === 'input' || !suspects.size)) suspect(target);
      onChange(change);
    };
    addEventListener(type, hear, { capture: true, passive: true, signal });
  };
  listen('pointermove', 'pointer');
  for (const type of ['click', 'keyup', 'resize', 'hashchange']) listen(type, 'input');
  addEventListener('DOMContentLoaded', () => (hasGrownMuch = true), { capture: true, signal });
  listen('DOMContentLoaded', 'content');
  signal.addEventListener('abort', rest);

  function takeNotes() {
    const notes = { suspects: [...suspects], changed };
    suspects.clear();
    hasGrownMuch = false;
    changed = new Set();
    return notes;
  }

  /** Whether text may have been changed or removed since this was last asked. */
  function takeLoss(): boolean {
    const had = hasLostText;
    hasLostText = !roots.has(document);
    return had;
  }
  return { watch, rest, takeNotes, takeLoss, hasGrownMuch: () => hasGrownMuch };
}
