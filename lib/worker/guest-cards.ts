// The top frame draws cards for small frames, its guests. Such a card must close when its own site's level is lowered.
// A pinned one can outlast its frame, so the worker remembers the guests' sites and does not wait to hear from them.
import { fingerprint } from '@/lib/intel/indicator';
import { isLowered } from '@/lib/platform/messages/commands';
import { frameLevel } from '@/lib/platform/settings/levels';
import type { Level, Settings } from '@/lib/platform/settings/schema';
import { tell } from '@/lib/platform/messages/notices';
import { sessionStore } from '@/lib/platform/storage/session';

type Guest = { site?: string; sandboxed: boolean; level: Level };

const store = sessionStore<Record<string, Guest>>('guests');

/** Gives the name by which the top frame will know this guest's cards. */
export async function noteGuest(tabId: number, { site, sandboxed, level }: Guest): Promise<string> {
  const guest = fingerprint(`${site} ${sandboxed}`);
  await store.update(String(tabId), (guests) => ({ ...guests, [guest]: { site, sandboxed, level } }));
  return guest;
}

export async function closeLoweredGuests(
  tabId: number,
  tabSite: string | undefined,
  settings: Settings,
): Promise<void> {
  if (!(await store.get(String(tabId)))) return;
  await store.update(String(tabId), (guests = {}) => {
    for (const [guest, known] of Object.entries(guests)) {
      const level = frameLevel(settings, { ...known, tabSite });
      if (isLowered(known.level, level)) void tell(tabId, { type: 'close-cards', guest }, 0);
      known.level = level;
    }
    return guests;
  });
}

export const forgetGuests = (tabId: number): Promise<void> => store.delete(String(tabId));
