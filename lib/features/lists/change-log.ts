// Gets each change into a list's log, also when the tab is closed or reloaded right after it.
//
// The browser drops the transactions that a closing tab has not finished. So a closing tab leaves its unfinished changes
// in `storage.session`, which takes them in one step, and the next tab to show a list appends them to the log.
import { browser } from 'wxt/browser';
import type { Change } from './changes';
import { appendToLog, type Logged } from './store';

const LEFT_BEHIND = 'list-changes ';

const tab = crypto.randomUUID();
const unfinished = new Set<Logged[]>();
let lastTime = 0;

/** Changes that come while a write is under way wait for it, and are then written together. */
let next: { entries: Logged[]; written: Promise<void> } | undefined;
let lastWrite: Promise<unknown> = Promise.resolve();

function nextWrite(): NonNullable<typeof next> {
  const entries: Logged[] = [];
  unfinished.add(entries);
  const written = lastWrite
    .then(() => {
      next = undefined;
      return appendToLog(entries);
    })
    .finally(() => unfinished.delete(entries));
  lastWrite = written.catch(() => undefined);
  return { entries, written };
}

export function logChanges(id: string, changes: readonly Change[]): Promise<void> {
  const { entries, written } = (next ??= nextWrite());
  for (let change of changes) {
    // Each text change holds the whole text, and inserted text can raise one for each of its lines.
    const last = entries.at(-1)?.id === id ? entries.at(-1)?.change : undefined;
    if (change.kind === 'text' && last?.kind === 'text' && last.to === change.from) {
      entries.pop();
      change = { ...change, from: last.from };
    }
    // The time always grows, so that the order holds within a millisecond and when the clock is put back.
    lastTime = Math.max(lastTime + 0.01, Date.now());
    entries.push({ id, tab, time: lastTime, change });
  }
  return written;
}

function leaveUnfinished(): void {
  if (unfinished.size)
    browser.storage.session.set({ [LEFT_BEHIND + tab]: [...unfinished].flat() }).catch(() => undefined);
}

async function takeOver(): Promise<void> {
  for (const [key, entries] of Object.entries(await browser.storage.session.get(null))) {
    if (!key.startsWith(LEFT_BEHIND) || !Array.isArray(entries)) continue;
    await appendToLog(entries);
    await browser.storage.session.remove(key);
  }
}

let opened: Promise<void> | undefined;

/** A view awaits this before it reads a list, so that the log holds what closed tabs have left behind. */
export function openLog(): Promise<void> {
  if (opened) return opened;
  const takeOverInTurn = () => navigator.locks.request(LEFT_BEHIND, takeOver).catch(() => undefined);
  addEventListener('pagehide', leaveUnfinished);
  browser.storage.onChanged.addListener((changes) => {
    if (Object.entries(changes).some(([key, { newValue }]) => key.startsWith(LEFT_BEHIND) && newValue))
      void takeOverInTurn();
  });
  return (opened = takeOverInTurn());
}
