// A page can slide text under a real pointer and read the card. This bounds what it can spend or learn that way.
import { fingerprint } from '@/lib/intel/indicator';
import { MINUTE_MS } from '@/lib/intel/durations';
import { sessionStore } from '@/lib/platform/storage/session';

const VALUES_A_MINUTE = 30;

type Hover = { tabId: number; value: string; at: number };
const store = sessionStore<Hover[]>('hovers');

/** Counts a value against its tab's minute, and says whether it may be answered. A click always may. */
export async function admit(tabId: number, key: string, isClick: boolean): Promise<boolean> {
  const hover = { tabId, value: fingerprint(key), at: Date.now() };
  let isAdmitted = true;
  await store.update('all', (all = []) => {
    const recent = all.filter(({ at }) => Math.abs(hover.at - at) < MINUTE_MS);
    const own = recent.filter((each) => each.tabId === tabId);
    if (own.some(({ value }) => value === hover.value)) return recent;
    isAdmitted = isClick || own.length < VALUES_A_MINUTE;
    return isAdmitted ? [...recent, hover] : recent;
  });
  return isAdmitted;
}
