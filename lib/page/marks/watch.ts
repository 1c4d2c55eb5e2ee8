// Watches for everything that can change which text is visible. It only records the changes. The text is read in the
// next frame.
import { mayHoldValue } from '../first/worth-marking';
import { cardHosts, parentOf } from '../text/flat-tree';

/**
 * `content` is a change of text or nodes. `counter` is a change of a short text that holds no value, such as a clock.
 * `style` is a change that may have shown or hidden text. `pointer` is not a change, only a reason to check again.
 */
export type Change = 'content' | 'counter' | 'style' | 'scroll' | 'pointer' | 'input';

const OBSERVED = { subtree: true, childList: true, characterDataOldValue: true, attributes: true };
/** Each mutation record takes time to handle. With more than this many, the viewport must be scanned again anyway. */
const MAX_RECORDS = 500;
const MAX_FLOAT_CANDIDATES = 12;
const MAX_COUNTER_LENGTH = 40;

const addsManyNodes = ({ addedNodes }: MutationRecord) =>
  addedNodes.length > MAX_RECORDS ||
  (addedNodes[0] instanceof Element && addedNodes[0].getElementsByTagName('*').item(4 * MAX_RECORDS) !== null);

const losesText = ({ type, removedNodes }: MutationRecord) => type === 'characterData' || removedNodes.length > 0;

const isCounterText = (text?: string | null) => !!text && text.length <= MAX_COUNTER_LENGTH && !mayHoldValue(text);

/** Whether an element had one such text, and has another now. Text in an element that was empty may be part of a value. */
function isCounter({ target, oldValue, removedNodes }: MutationRecord): boolean {
  const only = target instanceof Text ? target : target.firstChild;
  if (!(only instanceof Text) || only.previousSibling || only.nextSibling || removedNodes.length > 1) return false;
  return isCounterText(only.data) && isCounterText(oldValue ?? removedNodes[0]?.nodeValue);
}

export function watchPage(onChange: (change: Change) => void, scrolled: Set<Element>, signal: AbortSignal) {
  /**
   * Elements that changed or received input. The next pass checks whether they are inside a fixed or sticky element.
   */
  const floatCandidates = new Set<Element>();
  /**
   * The ancestors of each change of text or nodes since the last pass began. It is undefined if the changes are not
   * known.
   */
  let changed: Set<Element> | undefined;
  /** Starts as true, because nothing is watched until the first pass, and a whole table may be added before that. */
  let hasGrownMuch = true;
  /** Text may have been changed or removed, and not just added. */
  let hasLostText = true;
  let roots = new WeakSet<Node>();

  function addFloatCandidate(node: Node | null | undefined): void {
    const element = node instanceof Element ? node : node?.parentElement;
    if (element && floatCandidates.size < MAX_FLOAT_CANDIDATES) floatCandidates.add(element);
  }

  function markAncestorsChanged(node: Node): void {
    if (!changed) return;
    let element = node instanceof ShadowRoot ? node.host : node instanceof Text ? parentOf(node) : node;
    for (; element instanceof Element && !changed.has(element); element = parentOf(element)) changed.add(element);
  }

  const isOurs = (record: MutationRecord) => {
    const moved = record.addedNodes[0] ?? record.removedNodes[0];
    return moved instanceof Element && cardHosts.has(moved);
  };

  const observer = new MutationObserver((records) => {
    if (records.length > MAX_RECORDS || document.readyState === 'loading') {
      disconnect();
      hasGrownMuch = true;
      return onChange('content');
    }
    const pageRecords = records.filter((record) => record.type !== 'childList' || !isOurs(record));
    const ofContent = pageRecords.filter(({ type }) => type !== 'attributes');
    for (const { target } of ofContent) markAncestorsChanged(target);
    hasLostText ||= ofContent.some(losesText);
    if (floatCandidates.size < MAX_FLOAT_CANDIDATES)
      for (const record of pageRecords.slice(-MAX_FLOAT_CANDIDATES))
        addFloatCandidate(record.addedNodes[0] ?? record.target);
    hasGrownMuch ||= ofContent.slice(-MAX_FLOAT_CANDIDATES).some(addsManyNodes);
    if (!ofContent.every(isCounter)) return onChange('content');
    if (ofContent.length > 0) onChange('counter');
    if (ofContent.length < pageRecords.length) onChange('style');
  });

  /** Stops observing until the next pass, which then reads everything again. */
  function disconnect(): void {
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
    addFloatCandidate(target);
    onChange('style');
  }

  /** Mutations and most events do not cross a shadow root's boundary, so each visible root is watched separately. */
  function watch(root: Document | ShadowRoot): void {
    if (roots.has(root)) return;
    roots.add(root);
    observer.observe(root, OBSERVED);
    // A listener with the signal would keep a shadow root in memory after the page has removed it.
    const options = { capture: true, passive: true, signal: root === document ? signal : undefined };
    root.addEventListener('scroll', onScroll, options);
    for (const type of ['transitionend', 'animationend', 'toggle', 'slotchange', 'load']) {
      root.addEventListener(type, onRestyle, options);
    }
  }

  const listen = (type: string, change: Change) => {
    const listener = (event: Event) => {
      const [target] = event.composedPath();
      if (target instanceof Element && cardHosts.has(target)) return;
      if (target instanceof Element && (change === 'input' || !floatCandidates.size)) addFloatCandidate(target);
      onChange(change);
    };
    addEventListener(type, listener, { capture: true, passive: true, signal });
  };
  listen('pointermove', 'pointer');
  for (const type of ['click', 'keyup', 'resize', 'hashchange']) listen(type, 'input');
  addEventListener('DOMContentLoaded', () => (hasGrownMuch = true), { capture: true, signal });
  listen('DOMContentLoaded', 'content');
  signal.addEventListener('abort', disconnect);

  function takeChanges() {
    const changes = { floatCandidates: [...floatCandidates], changed };
    floatCandidates.clear();
    hasGrownMuch = false;
    changed = new Set();
    return changes;
  }

  /** Returns whether text may have been changed or removed since the last call. */
  function takeTextLoss(): boolean {
    const had = hasLostText;
    hasLostText = !roots.has(document);
    return had;
  }
  return { watch, disconnect, takeChanges, takeTextLoss, hasGrownMuch: () => hasGrownMuch };
}
