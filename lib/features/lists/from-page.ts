// Makes a list of a page or a selection, and adds to one from a card.
import { browser } from 'wxt/browser';
import { createDraft, createUnreadDraft, gatherEntry } from './editing';
import { mergeEntries, NOT_IN_PRIVATE, TooManyError } from './entry';
import { pageReplySchema } from './page-reply';
import { bare, withoutCredentials } from '@/lib/intel/indicator';
import type { Indicator } from '@/lib/finder';
import { linkWithoutTokens } from '@/lib/intel/url-secrets';
import { siteLevel, siteOf } from '@/lib/platform/settings/levels';
import { currentSetup } from '@/lib/platform/settings/setup';
import { askFrames } from '@/lib/platform/messages/frames';
import { canonical } from '@/lib/lookup/resolve';
import { tell } from '@/lib/platform/messages/notices';
import { openWorkbench } from '@/lib/features/cards/open-page';

const KEPT_OUT = 'The browser keeps IOC Loupe out of that page. Copy its text and paste it here.';
const HAS_MORE =
  'A table on that page seems to hold more rows than were seen. To get them all, open the side panel and scroll through the table, or export the table and drop the file here.';

const hostIn = (site?: string) => site?.replace(/^\w+:\/\//, '') || 'a page';

/** A link to the page, for a ticket. Unless the user adds a value by hand, only a Console site has one. */
export async function linkToConsole(tabId: number): Promise<string | undefined> {
  const url = tabId < 0 ? undefined : (await browser.tabs.get(tabId)).url;
  const site = siteOf(url);
  return site && siteLevel((await currentSetup()).settings, site) === 'console' ? linkWithoutTokens(url) : undefined;
}

/** A menu item has nowhere to show a failure, so the workbench opens either way. */
async function openList(isPrivate: boolean, create: () => Promise<string>): Promise<void> {
  if (isPrivate) return openWorkbench({ view: 'bulk', refusal: 'private' }, false);
  const route = await create()
    .then((id) => ({ id }))
    .catch((error) => ({ refusal: error instanceof TooManyError ? 'too-many' : 'failed' }));
  await openWorkbench({ view: 'bulk', ...route }, false);
}

export const takePage = (tabId: number, isPrivate: boolean): Promise<void> =>
  openList(isPrivate, async () => {
    const frames = (await askFrames(tabId, { type: 'list-entries' })).map(({ site, reply }) => ({
      site,
      ...pageReplySchema.parse(reply),
    }));
    const link = await linkToConsole(tabId);
    const entries = frames.flatMap(({ site, entries: found }) =>
      found.map((each) => ({
        ...each,
        indicator: bare(withoutCredentials(each.indicator)),
        sources: [hostIn(site)],
        link,
      })),
    );
    const remarks = frames.length ? (frames.some(({ hasMore }) => hasMore) ? [HAS_MORE] : []) : [KEPT_OUT];
    return createDraft(`From ${hostIn(frames[0]?.site)}`, { entries: mergeEntries(entries), remarks });
  });

type Frame = { tabId: number; frameId: number; site?: string };

export const takeSelection = ({ tabId, frameId, site }: Frame, isPrivate: boolean, text?: string): Promise<void> =>
  openList(isPrivate, async () => {
    const selected = tabId < 0 ? undefined : await tell(tabId, { type: 'read-selection', text }, frameId);
    // The readers are large, so they stay out of the worker. The byte order mark names the encoding.
    const file = new File(['\ufeff', typeof selected === 'string' ? selected : (text ?? '')], hostIn(site));
    return createUnreadDraft(`Selected on ${hostIn(site)}`, file, await linkToConsole(tabId));
  });

/** The card adds a value at once and its note afterwards, so a note is no further sighting. */
export async function gather(
  added: { indicator: Indicator; note?: string },
  { site, tabUrl, isPrivate }: { site?: string; tabUrl?: string; isPrivate: boolean },
): Promise<void> {
  if (isPrivate) throw new Error(NOT_IN_PRIVATE);
  await gatherEntry({
    indicator: withoutCredentials(canonical(added.indicator)),
    count: added.note === undefined ? 1 : 0,
    sources: [site ? hostIn(site) : 'a lookup'],
    link: linkWithoutTokens(tabUrl),
    note: added.note?.trim() || undefined,
  });
}

/** For a value that the user adds from the side panel. */
export async function pageInTab(tabId: number): Promise<{ site?: string; tabUrl?: string }> {
  const { url } = await browser.tabs.get(tabId);
  return { site: siteOf(url), tabUrl: url };
}
