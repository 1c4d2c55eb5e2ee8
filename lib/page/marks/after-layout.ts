/** A frame starts a little after it is requested. So it is requested this much early, and its step is told a time this much later. */
const EARLY_MS = 8;

/**
 * Schedules `step` to run once in a frame, after the browser's layout and before its paint. At that moment
 * measuring forces no extra layout, and new marks appear in the same frame. A ResizeObserver is used because its first
 * callback runs at exactly that moment. It is started only in an animation frame: started from the page's own resize
 * callback, it would give the page a "ResizeObserver loop" error.
 */
export function afterLayout(step: (now: number) => void, beforeStyle: () => void, signal: AbortSignal) {
  let requestId: number | undefined;
  let timer: { id: ReturnType<typeof setTimeout>; at: number } | undefined;
  const observer = new ResizeObserver(() => {
    cancel();
    step(performance.now() + EARLY_MS);
  });

  function cancel(): void {
    observer.disconnect();
    if (requestId !== undefined) cancelAnimationFrame(requestId);
    clearTimeout(timer?.id);
    requestId = timer = undefined;
  }

  function observe(): void {
    const root = document.documentElement;
    if (!root || signal.aborted) return cancel();
    beforeStyle();
    observer.observe(root);
  }

  /** An earlier request stands. An infinite time requests nothing. */
  function requestAt(at: number): void {
    const waitMs = at - EARLY_MS - performance.now();
    if (requestId !== undefined || signal.aborted) return;
    if (waitMs <= 0) return void (requestId = requestAnimationFrame(observe));
    if (at >= (timer?.at ?? Infinity)) return;
    clearTimeout(timer?.id);
    timer = { id: setTimeout(() => requestAt(0), waitMs), at };
  }

  signal.addEventListener('abort', cancel);
  return { requestAt, cancel };
}
