// Every indicator in the loaded document, for the popup's list and the toolbar badge.
import type { Indicator } from '@/lib/finder';
import { keyOf } from '@/lib/intel/indicator';
import { send } from '@/lib/platform/messages/send';
import { BRISK, readDocument, rest, type OnFind, type Pace } from './marks/scan-document';
import type { Rules } from './marks/finds';
import type { Load } from './marks/marking';
import { BATCH, hasLookedUpThreat, lookedUpTone } from './verdicts';

const SETTLE_MS = 400;
/** On a page that never stops changing, a count is followed by a wait this many times as long. */
const WAIT_FACTOR = 4;
const LONGEST_WAIT_MS = 30_000;

export function keepInventory(rules: Rules, isConsole: boolean, load: () => Load, signal: AbortSignal) {
  let indicators = new Map<string, Indicator>();
  let threats = new Set<string>();
  let reading: Promise<void> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let [isUnread, isUncounted, isCounting] = [true, true, false];
  let [waiters, earliest] = [0, 0];
  const stalled: (() => void)[] = [];

  /** While the page scrolls or changes, the marks in view need the frame's time more. */
  const paces: Record<Load, Pace> = {
    none: { sliceMs: 2.5, rest },
    some: { sliceMs: 0.3, rest: () => rest(60) },
    full: { sliceMs: 0, rest: () => new Promise((resolve) => stalled.push(resolve)) },
  };
  const pace = () => (waiters ? BRISK : paces[load()]);
  const goOn = () => stalled.splice(0).forEach((resume) => resume());

  async function read(): Promise<void> {
    isUnread = false;
    const found = new Map<string, Indicator>();
    const onFind: OnFind = ({ subject: { indicator, linkText, linkTarget } }) => {
      for (const each of [indicator, linkText?.names, linkTarget]) if (each) found.set(keyOf(each), each);
    };
    await readDocument({ rules, pace, onFind }, signal);
    indicators = found;
    reading = undefined;
  }

  async function knownThreats(): Promise<Set<string>> {
    if (!isConsole) return new Set([...indicators.keys()].filter((key) => lookedUpTone(key) === 'malicious'));
    const [all, found] = [[...indicators.values()], new Set<string>()];
    for (let at = 0; at < all.length && !signal.aborted; at += BATCH) {
      const batch = all.slice(at, at + BATCH);
      const tones = await send({ type: 'peek', indicators: batch }).catch(() => []);
      batch.forEach((indicator, place) => tones[place] === 'malicious' && found.add(keyOf(indicator)));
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
    [isCounting, isUncounted] = [true, false];
    await (reading ??= isUnread ? read() : undefined);
    const found = await knownThreats();
    isCounting = false;
    if (signal.aborted) return;
    report(found);
    earliest = performance.now() + Math.min(LONGEST_WAIT_MS, (performance.now() - startedAt) * WAIT_FACTOR);
    schedule();
  }

  function schedule(): void {
    if (timer || isCounting || !isUncounted || signal.aborted || document.hidden) return;
    if (!isConsole && !hasLookedUpThreat()) return;
    timer = setTimeout(() => void count(), Math.max(SETTLE_MS, earliest - performance.now()));
  }

  function recount(): void {
    isUncounted = true;
    schedule();
  }

  function unschedule(): void {
    clearTimeout(timer);
    timer = undefined;
  }

  // A tab that is shown again is told that its text has changed, which schedules a count.
  document.addEventListener('visibilitychange', () => document.hidden && unschedule(), { signal });
  signal.addEventListener('abort', () => {
    unschedule();
    goOn();
    report(new Set());
  });
  schedule();

  return {
    threats: () => [...threats],
    recount,
    /** A threat in view counts at once, without waiting for the rest of the document. */
    include(keys: readonly string[]): void {
      const fresh = keys.filter((key) => !threats.has(key));
      if (fresh.length) report(new Set([...threats, ...fresh]));
    },
    onEase: goOn,
    onTextChange(): void {
      isUnread = true;
      recount();
    },
    async all(): Promise<Indicator[]> {
      waiters++;
      goOn();
      await (reading ??= read());
      waiters--;
      return [...indicators.values()];
    },
  };
}
