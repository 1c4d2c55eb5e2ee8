// Collects and counts every indicator in this frame, so that the user can make a list from the page.
import type { Entry } from '@/lib/features/lists/entry';
import type { Indicator } from '@/lib/finder';
import { keyOf } from '@/lib/intel/indicator';
import type { FrameSetup } from '@/lib/platform/messages/commands';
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
  // A list also includes the types and links that are not marked. A value that is only a link's target starts unticked
  // there.
  const rules: Rules = { ...rulesFor({ ...setup, unmarked: [] }), marksLinks: 'all' };
  await readDocument({ rules, pace: () => FAST_PACE, onFind }, signal);
  return [...found.values()];
}
