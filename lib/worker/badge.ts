// The toolbar badge: how many values in a tab are known to be malicious.
import { browser } from 'wxt/browser';
import { z } from 'zod';
import { askFrames } from '@/lib/platform/messages/frames';

const GATHER_MS = 100;

const keys = z.array(z.string()).catch([]);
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
