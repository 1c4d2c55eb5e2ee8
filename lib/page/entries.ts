// Everything in this frame, counted, for making a list of it.
import type { Entry } from '@/lib/features/lists/entry';
import type { Indicator } from '@/lib/finder';
import { keyOf } from '@/lib/intel/indicator';
import type { FrameSetup } from '@/lib/platform/messages/replies';
import { FAST_PACE, readDocument, type OnFind } from './marks/scan-document';
import { rulesFor, type Rules } from './marks/finds';

export async function pageEntries(setup: FrameSetup, signal: AbortSignal): Promise<Omit<Entry, 'sources'>[]> {
  const found = new Map<string, Omit<Entry, 'sources'>>();
  function add(indicator: Indicator | undefined, isLinkOnly: boolean): void {
    if (!indicator) return;
    const known = found.get(keyOf(indicator));
    const count = (known?.count ?? 0) + 1;
    found.set(keyOf(indicator), { indicator, count, isLinkOnly: isLinkOnly && known?.isLinkOnly !== false });
  }
  const onFind: OnFind = ({ subject: { indicator, linkText, linkTarget } }) => {
    add(indicator, Boolean(linkText));
    add(linkText?.names, false);
    add(linkTarget, true);
  };
  // A type or a link that is not marked is still wanted in a list, where a mere link target starts unticked.
  const rules: Rules = { ...rulesFor({ ...setup, unmarked: [] }), marksLinks: 'all' };
  await readDocument({ rules, pace: () => FAST_PACE, onFind }, signal);
  return [...found.values()];
}
