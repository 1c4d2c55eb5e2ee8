// Finds the row that the user has chosen in the page, where stepping through the marks starts.
import { ancestorsOf, cardHosts, focusedElement } from './text/flat-tree';

const ROW = 'tr, li, [role=row], [role=option], [role=listitem], [role=treeitem]';

function rowAround(element: Element | null | undefined): Element | undefined {
  if (!element?.isConnected || cardHosts.has(element)) return undefined;
  const row = [element, ...ancestorsOf(element)].find((each) => each.matches(ROW)) ?? element;
  // A whole pane or page is no row.
  return row.getBoundingClientRect().height < innerHeight / 2 ? row : undefined;
}

/** Returns a function that gives the chosen row, once for each time that the user chooses one. */
export function watchChosenRow(signal: AbortSignal): () => Element | undefined {
  let clicked: WeakRef<Element> | undefined;
  let lastFocused: WeakRef<Element> | undefined;
  function onPress(event: PointerEvent): void {
    const [target] = event.composedPath();
    if (event.isTrusted && target instanceof Element) clicked = new WeakRef(target);
  }
  addEventListener('pointerdown', onPress, { capture: true, passive: true, signal });

  return () => {
    const focus = focusedElement();
    const focused = rowAround(focus?.ariaActiveDescendantElement ?? focus);
    // A card gives the focus back when it closes. That is no new choice.
    const row = focused && focused !== lastFocused?.deref() ? focused : rowAround(clicked?.deref());
    if (focused) lastFocused = new WeakRef(focused);
    clicked = undefined;
    return row;
  };
}
