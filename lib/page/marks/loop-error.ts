// If we start a ResizeObserver inside the page's own resize callback, the browser delays it to the next frame and sends
// the page a "ResizeObserver loop" error. Consoles log such errors, so an error that we cause must not reach them.

let isGuarded = false;
let isExpected = false;

/** Our listener gets the error first only if it is added before any of the page's scripts has run. */
export function guardLoopError(signal: AbortSignal): void {
  isGuarded = !import.meta.env.FIREFOX && document.readyState === 'loading' && !document.head && !document.body;
  function suppress(event: ErrorEvent): void {
    if (!isExpected || !event.isTrusted || !event.message?.startsWith('ResizeObserver loop')) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  }
  if (isGuarded) addEventListener('error', suppress, { capture: true, signal });
}

/**
 * Returns whether the error can be hidden from the page. If it can, it is hidden until `stopExpectingLoopError` is
 * called.
 */
export const expectLoopError = (): boolean => (isExpected = isGuarded);

export const stopExpectingLoopError = (): void => void (isExpected = false);
