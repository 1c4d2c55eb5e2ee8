import { browser } from 'wxt/browser';
import type { Command, Notice } from './commands';

/** Calls back for each "changed" notice, until the returned function is called. */
export function onNotice(listener: (what: Notice['what']) => void): () => void {
  const hear = (message: Command) => {
    if (message.type === 'changed') listener(message.what);
  };
  browser.runtime.onMessage.addListener(hear);
  // A script that has outlived its extension has no runtime left.
  return () => browser.runtime?.onMessage?.removeListener(hear);
}
