// What a whole tab holds, for the toolbar badge and the popup's list.
import { browser } from 'wxt/browser';
import { z } from 'zod';
import type { Indicator } from '@/lib/finder';
import type { Headline } from '@/lib/intel/findings';
import { headline, worstFirst } from '@/lib/intel/headline';
import { keyOf } from '@/lib/intel/indicator';
import { indicatorSchema } from '@/lib/intel/schemas';
import { askFrames } from '@/lib/platform/messages/frames';
import { resolve } from '@/lib/lookup/resolve';

const MOST_ROWS = 200;
const GATHER_MS = 100;

const keys = z.array(z.string()).catch([]);
const indicators = z.array(indicatorSchema).catch([]);
const recounting = new Set<number>();

async function recount(tabId: number): Promise<void> {
  recounting.delete(tabId);
  const replies = await askFrames(tabId, { type: 'list-threats' });
  const { size } = new Set(replies.flatMap(({ reply }) => keys.parse(reply)));
  await browser.action.setBadgeBackgroundColor({ tabId, color: '#b3261e' });
  await browser.action.setBadgeText({ tabId, text: size > 999 ? '999+' : String(size || '') });
  await browser.action.setTitle({ tabId, title: size ? `IOC Loupe: ${size} malicious on this page` : 'IOC Loupe' });
}

export function updateBadge(tabId: number): void {
  if (recounting.has(tabId)) return;
  recounting.add(tabId);
  // Rejects if the tab has closed meanwhile.
  setTimeout(() => recount(tabId).catch(() => undefined), GATHER_MS);
}

type Find = { indicator: Indicator; frameId: number };

export async function tabFinds(
  tabId: number,
  isPrivate: boolean,
): Promise<{ total: number; rows: (Find & { headline: Headline })[] }> {
  const finds = new Map<string, Find>();
  for (const { frameId, reply } of await askFrames(tabId, { type: 'list-finds' })) {
    for (const each of indicators.parse(reply))
      if (!finds.has(keyOf(each))) finds.set(keyOf(each), { indicator: each, frameId });
  }
  const all = [...finds.values()];
  const results = await resolve(
    all.map(({ indicator }) => indicator),
    { isPrivate },
  );
  const rows = all.map((find, at) => ({ ...find, headline: headline(results[at]?.findings ?? [], Date.now()) }));
  return { total: rows.length, rows: rows.toSorted((a, b) => worstFirst(a.headline, b.headline)).slice(0, MOST_ROWS) };
}

export async function frameSites(tabId: number): Promise<string[]> {
  return [...new Set((await askFrames(tabId, { type: 'has-focus' })).flatMap(({ site }) => site ?? []))];
}
