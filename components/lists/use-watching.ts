// Helps a view to follow what is stored. The more a round of reading costs, the longer it rests afterwards.
import { useEffect } from 'preact/hooks';

const LEAST_REST_MS = 120;
const LONGEST_REST_MS = 2000;

/** Gives a function that asks for `work`. Asks that come while it runs or rests make one more round. */
export function throttled(work: () => Promise<void>, signal: AbortSignal): () => void {
  let [isWanted, isBusy] = [false, false];
  async function ask(): Promise<void> {
    isWanted = true;
    if (isBusy) return;
    isBusy = true;
    while (isWanted && !signal.aborted) {
      isWanted = false;
      const start = performance.now();
      await work();
      const rest = Math.min(LONGEST_REST_MS, LEAST_REST_MS + 4 * (performance.now() - start));
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    isBusy = false;
  }
  return () => void ask();
}

export function useWatching(begin: (signal: AbortSignal) => (() => void)[], inputs: unknown[]): void {
  useEffect(() => {
    const life = new AbortController();
    const stops = begin(life.signal);
    return () => [() => life.abort(), ...stops].forEach((stop) => stop());
  }, inputs);
}
