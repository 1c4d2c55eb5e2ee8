// An observation begun inside a page's own resize callback waits for the next frame, and the browser tells the page of
// that as an error. Consoles log such errors, so one that we cause must not reach them.

let isGuarded = false;
let isExpected = false;

/** Only a listener that is added before any script of the page has run hears of the error first. */
export function guardLoopError(signal: AbortSignal): void {
  isGuarded = !import.meta.env.FIREFOX && document.readyState === 'loading' && !document.head && !document.body;
  function suppress(event: ErrorEvent): void {
    if (!isExpected || !event.isTrusted || !event.message?.startsWith('ResizeObserver loop')) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  }
  if (isGuarded) addEventListener('error', suppress, { capture: true, signal });
}

/** Says whether the error can be kept from the page. If so, it is, until `stopExpecting`. */
export const expectLoopError = (): boolean => (isExpected = isGuarded);

export const stopExpectingLoopError = (): void => void (isExpected = false);
