import PQueue from 'p-queue';
import { browser } from 'wxt/browser';

const CALLS_AT_ONCE = 4;
const BACKGROUND_AT_ONCE = 2;
const KEEP_ALIVE_MS = 20_000;

const calls = new PQueue({ concurrency: CALLS_AT_ONCE });
const background = new PQueue({ concurrency: BACKGROUND_AT_ONCE });
const inFlight = new Map<string, Promise<unknown>>();

/** The browser stops a worker that calls none of its APIs for 30 seconds, even in the middle of a fetch. */
export function keepAlive(): () => void {
  const timer = setInterval(() => void browser.runtime.getPlatformInfo(), KEEP_ALIVE_MS);
  return () => clearInterval(timer);
}

/** Background work waits in a narrow lane of its own, so it can never hold every place that a hover could use. */
export const inBackground = <Result>(work: () => Promise<Result>): Promise<Result> => background.add(work);

/** Runs a call when its turn comes. Whoever asks for the same `id` meanwhile shares its result. */
export function enqueue<Result>(id: string, isUrgent: boolean, call: () => Promise<Result>): Promise<Result> {
  const shared = inFlight.get(id) as Promise<Result> | undefined;
  if (shared) return shared;
  const release = keepAlive();
  const result = calls.add(call, { priority: Number(isUrgent) }).finally(() => {
    inFlight.delete(id);
    release();
  });
  inFlight.set(id, result);
  return result;
}
