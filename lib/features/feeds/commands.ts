// What the user, or a change of the settings, can tell a feed to do.
import { FEEDS, type Feed } from '@/lib/platform/settings/feeds';
import { changeSetup, currentSetup, type Setup } from '@/lib/platform/settings/setup';
import { storeSettings } from '@/lib/platform/settings/store';
import { removeImported } from '@/lib/sources/feeds/importing';
import { stopFeed, wakeFeed } from '@/lib/sources/feeds/jobs';
import { reloadFeeds } from '@/lib/sources/feeds/loaded';
import { withoutWaits } from '@/lib/sources/feeds/missed-packages';
import { blankState } from '@/lib/sources/feeds/state';
import { deleteIncoming, readIncoming, readState } from '@/lib/sources/feeds/store/disk';
import { commit, empty, tidy, unstored, withFeedsLock } from '@/lib/sources/feeds/work';
import { reloadNotes } from '@/lib/sources/team/store';

async function syncNow(feed: Feed, asksForAbsent: boolean): Promise<void> {
  await withFeedsLock(feed, async () => {
    const stored = await readState(feed);
    const next = stored.next && withoutWaits(stored.next, asksForAbsent);
    // A shorter retention takes effect with the next tidying, so that is due too.
    await commit(feed, { ...withoutWaits(stored, asksForAbsent), next, tidiedAt: undefined });
  });
  await wakeFeed(feed);
}

/** Acts on a change of the settings, the address, the key or the token. */
export async function followSetup(before: Setup): Promise<void> {
  const { settings, connection } = await currentSetup();
  const isReconnected = JSON.stringify(connection) !== JSON.stringify(before.connection);
  const changed = FEEDS.filter((feed) => {
    const [was, is] = [before.settings.feeds[feed], settings.feeds[feed]];
    return JSON.stringify(was) !== JSON.stringify(is) || (isReconnected && is.isOn && feed !== 'import');
  });
  for (const feed of changed)
    if (feed !== 'import' && (isReconnected || !settings.feeds[feed].isOn)) await stopFeed(feed);
  await Promise.all(changed.map((feed) => syncNow(feed, false)));
}

async function remove(feed: Feed): Promise<void> {
  if (feed === 'import') for (const { id } of await readIncoming()) await deleteIncoming(id);
  else
    await changeSetup(() =>
      storeSettings(({ feeds }) => ({ feeds: { ...feeds, [feed]: { ...feeds[feed], isOn: false } } })),
    );
  await stopFeed(feed);
  await withFeedsLock(feed, () => empty(feed, blankState()));
}

export const commandFeed = (feed: Feed, command: 'sync' | 'remove'): Promise<void> =>
  command === 'remove' ? remove(feed) : feed === 'import' ? wakeFeed(feed) : syncNow(feed, true);

export const removeImportedFile = (name: string): Promise<void> =>
  withFeedsLock('import', () => removeImported(name).then(() => tidy('import')));

/** Runs `clear` while no feed is at work. */
export async function eraseFeeds(clear: () => Promise<void>): Promise<void> {
  await withFeedsLock('import', async () => {
    await clear();
    unstored.clear();
    reloadFeeds();
    reloadNotes();
  });
}
