const MAX_SLICE_MS = 6;

/** A message is a task of its own, like a timer, but is not held back by 4 ms. */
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

/** The thread that reads a package also answers hovers, and an awaited promise alone lets no event in. */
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
