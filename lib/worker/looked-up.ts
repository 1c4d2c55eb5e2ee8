// The values that the user has looked up in each tab. Below the Console level, a page's marks may learn only about these.
import type { Indicator } from '@/lib/finder';
import { fingerprint, keyOf } from '@/lib/intel/indicator';
import { sessionStore } from '@/lib/platform/storage/session';

const MOST_IN_A_TAB = 500;

type Tab = { tabId: number; tabSite?: string };

const store = sessionStore<string[]>('looked-up');

/** The site is part of the name, so that the next site in the tab learns nothing. */
const nameOf = ({ tabSite }: Tab, indicator: Indicator) => fingerprint(`${tabSite} ${keyOf(indicator)}`);

export function noteLookedUp(tab: Tab, indicator: Indicator): Promise<void> {
  const name = nameOf(tab, indicator);
  return store.update(String(tab.tabId), (names = []) =>
    [...names.filter((each) => each !== name), name].slice(-MOST_IN_A_TAB),
  );
}

export async function lookedUpIn(tab: Tab): Promise<(indicator: Indicator) => boolean> {
  const names = new Set(await store.get(String(tab.tabId)));
  return (indicator) => names.has(nameOf(tab, indicator));
}

export const forgetLookedUp = (tabId: number): Promise<void> => store.delete(String(tabId));
