const MAX_SLICE_MS = 6;

/** Waits for a new task. A message starts a task as a timer does, but without the timer's minimum delay of 4 ms. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(undefined);
  });
}

export type TimeSlicer = { shouldYield: () => boolean; yieldToEventLoop: () => Promise<void> };

/**
 * Lets long work yield to the event loop. The thread that reads a package also answers hovers, and awaiting a promise
 * is not enough to let events run.
 */
export function createTimeSlicer(signal?: AbortSignal): TimeSlicer {
  let yieldedAt = performance.now();
  return {
    shouldYield: () => performance.now() - yieldedAt > MAX_SLICE_MS,
    async yieldToEventLoop() {
      await nextTask();
      signal?.throwIfAborted();
      yieldedAt = performance.now();
    },
  };
}
