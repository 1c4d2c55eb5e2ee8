// Counts every indicator in this frame, for the popup, the side panel and a list that is made from the page.
import type { Entry } from '@/lib/features/lists/entry';
import type { Indicator } from '@/lib/finder';
import { keyOf } from '@/lib/intel/indicator';
import type { FrameSetup } from '@/lib/platform/messages/commands';
import type { Subject } from '@/lib/platform/messages/shapes';
import { FAST_PACE, readDocument, type Pace } from './marks/scan-document';
import { rulesFor, type Rules } from './marks/finds';

export type PageEntry = Pick<Entry, 'indicator' | 'count'> & { isLinkOnly: boolean };
export type PageEntries = Map<string, PageEntry>;

/** A link stands for its target, and also for the value that its text names. */
export function entriesOf({ indicator, linkText, linkTarget }: Subject): PageEntry[] {
  const entry = (each: Indicator | undefined, isLinkOnly: boolean) =>
    each ? [{ indicator: each, count: 1, isLinkOnly }] : [];
  return [...entry(indicator, Boolean(linkText)), ...entry(linkText?.names, false), ...entry(linkTarget, true)];
}

export async function readEntries(rules: Rules, pace: () => Pace, signal: AbortSignal): Promise<PageEntries> {
  const found: PageEntries = new Map();
  function add(entry: PageEntry): void {
    const known = found.get(keyOf(entry.indicator));
    if (!known) return void found.set(keyOf(entry.indicator), entry);
    known.count++;
    known.isLinkOnly &&= entry.isLinkOnly;
  }
  await readDocument({ rules, pace, onFind: ({ subject }) => entriesOf(subject).forEach(add) }, signal);
  return found;
}

/** A list also includes the types and links that are not marked. A value that is only a link's target starts unticked there. */
export const entriesForList = (setup: FrameSetup, signal: AbortSignal): Promise<PageEntries> =>
  readEntries({ ...rulesFor({ ...setup, unmarked: [] }), marksLinks: 'all' }, () => FAST_PACE, signal);
