import { expectLoopError, stopExpectingLoopError } from './loop-error';

/**
 * `ask` asks for `step` to run once in the next frame, after the browser's own layout and before it
 * paints. Measuring is free then, and what is marked shows in that same frame. A fresh resize observation fires at
 * just that moment.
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

  /** Like `ask`, but also in time for a frame that is under way, as when a page draws from its own frame callback. */
  function requestInCurrentFrame(): void {
    if (requestId !== undefined) return;
    request();
    if (document.readyState !== 'loading' && expectLoopError()) observe(performance.now());
  }

  signal.addEventListener('abort', stop);
  return { request, requestInCurrentFrame, isRequested: () => requestId !== undefined };
}
