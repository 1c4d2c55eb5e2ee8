const LONGEST_STRETCH_MS = 6;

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

export type Pace = { isDue: () => boolean; rest: () => Promise<void> };

/** The thread that reads a package also answers hovers, and an awaited promise alone lets no event in. */
export function startPace(signal?: AbortSignal): Pace {
  let restedAt = performance.now();
  return {
    isDue: () => performance.now() - restedAt > LONGEST_STRETCH_MS,
    async rest() {
      await nextTask();
      signal?.throwIfAborted();
      restedAt = performance.now();
    },
  };
}
