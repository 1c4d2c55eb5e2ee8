import { browser } from 'wxt/browser';
import type { Command, Notice } from './commands';

const GATHER_MS = 30;
const waiting = new Map<Notice['what'], { timer: ReturnType<typeof setTimeout>; at: number }>();

/** Tells one frame, or all of a tab's. Gives nothing where no script listens. */
export const tell = (tabId: number, command: Command, frameId?: number): Promise<unknown> =>
  browser.tabs.sendMessage(tabId, command, frameId === undefined ? {} : { frameId }).catch(() => undefined);

async function deliver(what: Notice['what']): Promise<void> {
  waiting.delete(what);
  const notice: Notice = { type: 'changed', what };
  // Rejects when no page of the extension is open.
  browser.runtime.sendMessage(notice).catch(() => undefined);
  if (what === 'history' || what === 'files' || what === 'feeds' || what === 'finds') return;
  for (const { id } of await browser.tabs.query({ discarded: false })) if (id !== undefined) void tell(id, notice);
}

/** Tells every page and frame that something changed. A burst of changes makes one notice. */
export function announce(what: Notice['what'], withinMs = GATHER_MS): void {
  const [at, earlier] = [performance.now() + withinMs, waiting.get(what)];
  if (earlier && earlier.at <= at) return;
  clearTimeout(earlier?.timer);
  waiting.set(what, { at, timer: setTimeout(() => void deliver(what), withinMs) });
}
