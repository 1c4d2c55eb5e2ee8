// The feeds as a source: indicators are matched on this machine.
import type { Setup } from '@/lib/platform/settings/setup';
import { plainLabel } from '@/lib/sources/main-service';
import type { LocalSource } from '@/lib/sources/source';
import { cutoffOf, formerHostOf, isStale, loadedFeeds } from './loaded';
import { match, type Searched } from './matching';
import { FEEDS_SOURCE } from './names';

async function searched(setup: Setup): Promise<Searched[]> {
  return (await loadedFeeds()).flatMap(({ feed, state, segments }) =>
    segments.map((segment) => ({
      ...segment,
      feed,
      cutoff: cutoffOf(feed, state, setup.settings),
      formerHost: formerHostOf(state, setup),
      isStale: isStale(feed, state),
    })),
  );
}

export const feeds: LocalSource = {
  kind: 'local',
  id: FEEDS_SOURCE,
  name: 'Feeds',
  canSayBenign: false,
  plainLabel,
  async match(indicators, setup, inFull) {
    const segments = await searched(setup);
    if (!segments.length) return [];
    const first = await match(segments, indicators, inFull);
    // A merge has replaced some segments during the read, so their successors are read.
    return (first.isWhole ? first : await match(await searched(setup), indicators, inFull)).answers;
  },
};
