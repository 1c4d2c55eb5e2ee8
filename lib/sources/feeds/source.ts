// The feeds and the subscribed lists as a source: indicators are matched on this machine.
import type { Setup } from '@/lib/platform/settings/setup';
import { plainLabel } from '@/lib/sources/main-service';
import type { LocalSource } from '@/lib/sources/source';
import { isStaleList, meaningOf, nameOf } from './lists/about';
import { cutoffOf, formerHostOf, isStale, loadedFeeds, loadedLists } from './loaded';
import { match, type Searched } from './matching';
import { FEEDS_SOURCE, originOf } from './names';

/** The terms of abuse.ch's lists. */
const PLAIN_LABELS = new Map([
  ['botnet_cc', 'C2'],
  ['payload_delivery', 'Malware download'],
  ['malware_download', 'Malware download'],
]);

async function searched(setup: Setup): Promise<Searched[]> {
  const lists = (await loadedLists()).flatMap(({ state, segments }) => {
    const subscription = setup.subscriptions.find(({ id }) => id === state.id);
    if (!subscription && !state.file) return [];
    const meaning = meaningOf(state, subscription);
    const list = {
      ...state,
      name: nameOf(state, subscription),
      meaning: meaning === 'notes' ? 'mixed' : meaning,
    } as const;
    const isStaleCopy = isStaleList(state, subscription);
    return segments.map((segment) => ({
      ...segment,
      feed: state.id,
      list,
      origin: () => list.name,
      cutoff: 0,
      isStale: isStaleCopy,
    }));
  });
  const packages = (await loadedFeeds()).flatMap(({ feed, state, segments }) =>
    segments.map((segment) => ({
      ...segment,
      feed,
      cutoff: cutoffOf(feed, state, setup.settings),
      origin: (fileName?: string) => originOf(feed, fileName, formerHostOf(state, setup)),
      isStale: isStale(feed, state),
    })),
  );
  return [...packages, ...lists];
}

export const hasFeedEntries = async (setup: Setup): Promise<boolean> => (await searched(setup)).length > 0;

export const feeds: LocalSource = {
  kind: 'local',
  id: FEEDS_SOURCE,
  name: 'Feeds',
  canSayBenign: false,
  plainLabel: (label) => PLAIN_LABELS.get(label) ?? plainLabel(label),
  async match(indicators, setup, inFull) {
    const segments = await searched(setup);
    if (!segments.length) return [];
    const first = await match(segments, indicators, inFull);
    // A merge has replaced some segments during the read, so their successors are read.
    return (first.isWhole ? first : await match(await searched(setup), indicators, inFull)).answers;
  },
};
