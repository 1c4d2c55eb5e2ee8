// Keeps track of every indicator in the loaded document, for the popup's list and the toolbar badge.
import type { Indicator } from '@/lib/finder';
import { keyOf } from '@/lib/intel/indicator';
import { send } from '@/lib/platform/messages/send';
import { readEntries, type PageEntries } from './entries';
import { FAST_PACE, rest, type Pace } from './marks/scan-document';
import type { Rules } from './marks/finds';
import type { Load } from './marks/marking';
import { BATCH, hasLookedUpThreat, lookedUpTone } from './verdicts';

const COUNT_DELAY_MS = 400;
/**
 * After a count, the next one waits this many times as long as the count took. This limits the work on a page that
 * never stops changing.
 */
const WAIT_FACTOR = 4;
const MAX_WAIT_MS = 30_000;

export const indicatorsIn = (entries: PageEntries): Indicator[] =>
  [...entries.values()].map(({ indicator }) => indicator);

export function createInventory(rules: Rules, isConsole: boolean, load: () => Load, signal: AbortSignal) {
  let entries: PageEntries = new Map();
  let threats = new Set<string>();
  let reading: Promise<void> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let [needsRead, needsCount, isCounting] = [true, true, false];
  let [waiters, nextCountAt] = [0, 0];
  const pausedReaders: (() => void)[] = [];

  /** While the page scrolls or changes, marking the visible text has priority, so this reading slows down or stops. */
  const paces: Record<Load, Pace> = {
    none: { sliceMs: 2.5, rest },
    some: { sliceMs: 0.3, rest: () => rest(60) },
    full: { sliceMs: 0, rest: () => new Promise((resolve) => pausedReaders.push(resolve)) },
  };
  const pace = () => (waiters ? FAST_PACE : paces[load()]);
  const resumeReading = () => pausedReaders.splice(0).forEach((resume) => resume());

  async function read(): Promise<void> {
    needsRead = false;
    entries = await readEntries(rules, pace, signal);
    reading = undefined;
  }

  /** The keys of those indicators whose known tone is a wanted one. */
  async function keysWithTone(all: Indicator[], isWanted: (tone?: string) => boolean): Promise<Set<string>> {
    if (!isConsole) return new Set(all.map(keyOf).filter((key) => isWanted(lookedUpTone(key))));
    const found = new Set<string>();
    for (let at = 0; at < all.length && !signal.aborted; at += BATCH) {
      const batch = all.slice(at, at + BATCH);
      const tones = await send({ type: 'peek', indicators: batch }).catch(() => []);
      batch.forEach((indicator, index) => isWanted(tones[index] ?? undefined) && found.add(keyOf(indicator)));
      if (!waiters && load() !== 'none') await pace().rest();
    }
    return found;
  }

  function report(next: Set<string>): void {
    const isSame = next.size === threats.size && [...next].every((key) => threats.has(key));
    threats = next;
    if (!isSame) send({ type: 'report' }).catch(() => undefined);
  }

  async function count(): Promise<void> {
    timer = undefined;
    if (document.hidden) return;
    const startedAt = performance.now();
    [isCounting, needsCount] = [true, false];
    await (reading ??= needsRead ? read() : undefined);
    const found = await keysWithTone(indicatorsIn(entries), (tone) => tone === 'malicious');
    isCounting = false;
    if (signal.aborted) return;
    report(found);
    nextCountAt = performance.now() + Math.min(MAX_WAIT_MS, (performance.now() - startedAt) * WAIT_FACTOR);
    schedule();
  }

  function schedule(): void {
    if (timer || isCounting || !needsCount || signal.aborted || document.hidden) return;
    if (!isConsole && !hasLookedUpThreat()) return report(new Set());
    timer = setTimeout(() => void count(), Math.max(COUNT_DELAY_MS, nextCountAt - performance.now()));
  }

  function recount(): void {
    needsCount = true;
    schedule();
  }

  function unschedule(): void {
    clearTimeout(timer);
    timer = undefined;
  }

  // When the tab becomes visible again, `onTextChange` is called, and that schedules a new count.
  document.addEventListener('visibilitychange', () => document.hidden && unschedule(), { signal });
  signal.addEventListener('abort', () => {
    unschedule();
    resumeReading();
    report(new Set());
  });
  schedule();

  return {
    threats: () => [...threats],
    recount,
    /** Counts visible threats immediately, without waiting until the rest of the document has been read. */
    include(keys: readonly string[]): void {
      const added = keys.filter((key) => !threats.has(key));
      if (added.length) report(new Set([...threats, ...added]));
    },
    onLoadDrop: resumeReading,
    onTextChange(): void {
      needsRead = true;
      recount();
    },
    keysWithTone,
    /** With `mayReuse`, the document is read again only if it has changed. */
    async all(mayReuse = false): Promise<PageEntries> {
      waiters++;
      resumeReading();
      await (reading ??= needsRead || !mayReuse ? read() : undefined);
      waiters--;
      return entries;
    },
  };
}
