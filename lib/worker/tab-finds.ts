// What a whole tab holds, for the popup and the side panel.
import { pageReplySchema } from '@/lib/features/lists/page-reply';
import { linkToConsole } from '@/lib/features/lists/from-page';
import type { Indicator } from '@/lib/finder';
import { questionId, type Finding, type Headline } from '@/lib/intel/findings';
import { headline, worstFirst } from '@/lib/intel/headline';
import { keyOf } from '@/lib/intel/indicator';
import { resolve, resolveOne, type Resolved } from '@/lib/lookup/resolve';
import type { Command } from '@/lib/platform/messages/commands';
import { askFrames } from '@/lib/platform/messages/frames';
import { tell } from '@/lib/platform/messages/notices';
import { admit } from './hover-limit';

type Find = { indicator: Indicator; frameId: number; count: number; isLinkOnly: boolean };
type TabRow = Find & { headline: Headline; findings: Finding[] };

export type TabFinds = {
  total: number;
  /** The worst come first. */
  rows: TabRow[];
  /** A table in the page seems to hold rows that have not been seen. */
  hasMore: boolean;
  /** What “Check” would look up, and how many calls that takes. A value that is only a link's target is left out. */
  unchecked: Indicator[];
  calls: number;
  /** The page's address, for a ticket. */
  link?: string;
};

type Request = { tabId: number; most: number } & Pick<Extract<Command, { type: 'list-finds' }>, 'collect'>;

const indicatorsOf = (all: { indicator: Indicator }[]) => all.map(({ indicator }) => indicator);

const openQuestions = ({ questions }: Resolved) =>
  questions.flatMap(({ finding, isWanted }) =>
    isWanted && finding.outcome.state === 'held' ? questionId(finding) : [],
  );

export async function tabFinds({ tabId, most, collect }: Request, isPrivate: boolean): Promise<TabFinds> {
  const replies = (await askFrames(tabId, { type: 'list-finds', collect })).map(({ frameId, reply }) => ({
    frameId,
    ...pageReplySchema.parse(reply),
  }));
  const finds = new Map<string, Find>();
  for (const { frameId, entries } of replies) {
    for (const entry of entries) {
      const known = finds.get(keyOf(entry.indicator));
      if (!known) finds.set(keyOf(entry.indicator), { ...entry, frameId });
      else Object.assign(known, { count: known.count + entry.count, isLinkOnly: known.isLinkOnly && entry.isLinkOnly });
    }
  }
  const all = [...finds.values()];
  const results = await resolve(indicatorsOf(all), { isPrivate });
  const open = results.filter((result, at) => !all[at]?.isLinkOnly && openQuestions(result).length);
  const worst = all
    .map((find, at) => ({ ...find, headline: headline(results[at]?.findings ?? [], Date.now()) }))
    .toSorted((a, b) => worstFirst(a.headline, b.headline))
    .slice(0, most);
  const inFull = await resolve(indicatorsOf(worst), { isPrivate, inFull: true });
  return {
    total: all.length,
    rows: worst.map((row, at) => ({ ...row, findings: inFull[at]?.findings ?? [] })),
    hasMore: replies.some(({ hasMore }) => hasMore),
    unchecked: indicatorsOf(open),
    calls: new Set(open.flatMap(openQuestions)).size,
    link: await linkToConsole(tabId),
  };
}

/** Looks up one value of the side panel's “Check”. Like a list's run it waits behind hovers, and is not in the history. */
export const checkFind = async (indicator: Indicator, isPrivate: boolean): Promise<Finding[]> =>
  (await resolveOne(indicator, { isPrivate, ask: { cause: 'list' } })).findings;

type Revealed = { tabId: number; frameId: number; indicator: Indicator; takesFocus: boolean };

/** Scrolls to a value and opens its card. The user chose it outside the page, so the hover limit does not hold it back. */
export async function reveal({ tabId, frameId, indicator, takesFocus }: Revealed): Promise<boolean> {
  await admit(tabId, keyOf(indicator), true);
  return (await tell(tabId, { type: 'reveal', indicator, takesFocus }, frameId)) === true;
}

export async function frameSites(tabId: number): Promise<string[]> {
  return [...new Set((await askFrames(tabId, { type: 'has-focus' })).flatMap(({ site }) => site ?? []))];
}
