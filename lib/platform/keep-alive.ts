import { browser } from 'wxt/browser';

const KEEP_ALIVE_MS = 20_000;

/**
 * The browser stops a worker that calls none of its APIs for 30 seconds, even in the middle of a fetch. This keeps the
 * worker running until the returned function is called.
 */
export function keepAlive(): () => void {
  const timer = setInterval(() => void browser.runtime.getPlatformInfo(), KEEP_ALIVE_MS);
  return () => clearInterval(timer);
}
