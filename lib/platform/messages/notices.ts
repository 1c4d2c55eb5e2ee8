import { browser } from 'wxt/browser';
import { sessionStore } from '@/lib/platform/storage/session';
import type { Command, Notice } from './commands';

const GATHER_MS = 30;
const waiting = new Map<Notice['what'], { timer: ReturnType<typeof setTimeout>; at: number }>();

/** Tells one frame, or all of a tab's. Gives nothing where no script listens. */
export const tell = (tabId: number, command: Command, frameId?: number): Promise<unknown> =>
  browser.tabs.sendMessage(tabId, command, frameId === undefined ? {} : { frameId }).catch(() => undefined);

/** The tabs that show verdicts: those of Console sites, and those in which something was looked up. No other hears of them. */
const followers = sessionStore<number>('followers');
const noted = new Set<number>();

export async function followVerdicts(tabId: number): Promise<void> {
  if (noted.has(tabId)) return;
  await followers.set(String(tabId), tabId);
  noted.add(tabId);
}

export async function forgetFollower(tabId: number): Promise<void> {
  noted.delete(tabId);
  await followers.delete(String(tabId));
}

async function deliver(what: Notice['what']): Promise<void> {
  waiting.delete(what);
  const notice: Notice = { type: 'changed', what };
  // Rejects when no page of the extension is open.
  browser.runtime.sendMessage(notice).catch(() => undefined);
  if (what === 'history' || what === 'files' || what === 'feeds' || what === 'finds') return;
  const tabIds =
    what === 'verdicts'
      ? await followers.values()
      : (await browser.tabs.query({ discarded: false })).map(({ id }) => id);
  for (const id of tabIds) if (id !== undefined) void tell(id, notice);
}

/** Tells the pages and frames that something changed. A burst of changes makes one notice. */
export function announce(what: Notice['what'], withinMs = GATHER_MS): void {
  const [at, earlier] = [performance.now() + withinMs, waiting.get(what)];
  if (earlier && earlier.at <= at) return;
  clearTimeout(earlier?.timer);
  waiting.set(what, { at, timer: setTimeout(() => void deliver(what), withinMs) });
}
