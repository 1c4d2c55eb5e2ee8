import { expectLoopError, stopExpectingLoopError } from './loop-error';

/**
 * Schedules `step` to run once in the next frame, after the browser's layout and before its paint. At that moment
 * measuring forces no extra layout, and new marks appear in the same frame. A ResizeObserver is used because its first
 * callback runs at exactly that moment.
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
    stopExpectingLoopError();
  }

  function observe(time: number): void {
    const root = document.documentElement;
    if (!root || signal.aborted) return stop();
    beganAt = time;
    beforeStyle();
    observer.observe(root);
  }

  function onFrame(time: number): void {
    stopExpectingLoopError();
    observe(time);
  }

  const request = (): void => void (requestId ??= requestAnimationFrame(onFrame));

  /**
   * Like `request`, but `step` can still run in a frame that has already begun. This matters when a page renders from
   * its own animation frame callback.
   */
  function requestInCurrentFrame(): void {
    if (requestId !== undefined) return;
    request();
    if (document.readyState !== 'loading' && expectLoopError()) observe(performance.now());
  }

  signal.addEventListener('abort', stop);
  return { request, requestInCurrentFrame, isRequested: () => requestId !== undefined };
}
