/**
 * Schedules `step` to run once in the next frame, after the browser's layout and before its paint. At that moment
 * measuring forces no extra layout, and new marks appear in the same frame. A ResizeObserver is used because its first
 * callback runs at exactly that moment. It is started only in an animation frame: started from the page's own resize
 * callback, it would give the page a "ResizeObserver loop" error.
 */
export function afterLayout(step: (frameBeganAt: number) => void, beforeStyle: () => void, signal: AbortSignal) {
  let requestId: number | undefined;
  let beganAt = 0;
  const observer = new ResizeObserver(() => {
    stop();
    step(beganAt);
  });

  function stop(): void {
    observer.disconnect();
    if (requestId !== undefined) cancelAnimationFrame(requestId);
    requestId = undefined;
  }

  function observe(time: number): void {
    const root = document.documentElement;
    if (!root || signal.aborted) return stop();
    beganAt = time;
    beforeStyle();
    observer.observe(root);
  }

  signal.addEventListener('abort', stop);
  return {
    request: (): void => void (requestId ??= requestAnimationFrame(observe)),
    isRequested: () => requestId !== undefined,
  };
}
