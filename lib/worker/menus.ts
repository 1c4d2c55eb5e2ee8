// The right-click items and the keyboard shortcuts.
import { browser, type Browser } from 'wxt/browser';
import { searchText } from '@/lib/intel/search-guard';
import type { Command, Show, Step } from '@/lib/platform/messages/commands';
import { routeText } from '@/lib/platform/messages/routes';
import { openSidePanel } from '@/lib/platform/messages/side-panel';
import { siteLevel, siteOf } from '@/lib/platform/settings/levels';
import { currentSetup } from '@/lib/platform/settings/setup';
import { stepThroughMarks } from '@/lib/platform/messages/frames';
import { inject } from './inject';
import { takePage, takeSelection } from '@/lib/features/lists/from-page';
import { tell } from '@/lib/platform/messages/notices';
import { openWorkbench } from '@/lib/features/cards/open-page';

/** Fixed items: the browser fills in `%s`, so nothing watches the selection. */
const ITEMS = [
  { id: 'selection', title: 'Look up “%s”', contexts: ['selection'] },
  { id: 'reports', title: 'Search threat reports for “%s”', contexts: ['selection'] },
  { id: 'selection-list', title: 'Make a list from the selection', contexts: ['selection'] },
  { id: 'link', title: 'Look up this link', contexts: ['link'] },
  { id: 'page', title: 'Look up indicators here', contexts: ['page', 'frame'] },
  { id: 'page-list', title: 'Make a list from this page', contexts: ['page', 'frame'] },
  { id: 'panel', title: 'Open the side panel', contexts: ['page', 'frame', 'action'] },
] as const satisfies Browser.contextMenus.CreateProperties[];

export async function createMenus(): Promise<void> {
  await browser.contextMenus.removeAll();
  for (const item of ITEMS) browser.contextMenus.create(item);
}

async function tellFrame(tabId: number | undefined, command: Command, frameId = 0): Promise<boolean> {
  if (tabId === undefined || tabId < 0) return false;
  const reply = await tell(tabId, command, frameId);
  if (reply !== undefined) return reply === true;
  return (await inject('/page.js', { tabId, frameIds: [frameId] })) && (await tell(tabId, command, frameId)) === true;
}

async function onMenu(info: Browser.contextMenus.OnClickData, tab?: Browser.tabs.Tab): Promise<void> {
  const from = ITEMS.find(({ id }) => id === info.menuItemId)?.id;
  if (!from) return;
  if (from === 'panel') return tab && openSidePanel(tab.windowId);
  const isPrivate = async () => tab?.incognito ?? (await browser.windows.getLastFocused()).incognito;
  const [tabId, frameId] = [tab?.id ?? -1, info.frameId ?? 0];
  if (from === 'page-list') return takePage(tabId, await isPrivate());
  if (from === 'selection-list')
    return takeSelection({ tabId, frameId, site: siteOf(info.pageUrl) }, await isPrivate(), info.selectionText);
  if (from === 'reports')
    return openWorkbench(
      { view: 'reports', search: { query: searchText(info.selectionText ?? '') } },
      await isPrivate(),
    );
  const text = { selection: info.selectionText, link: info.linkUrl, page: undefined }[from];
  const show: Show = { type: 'show', from, text };
  if (await tellFrame(tab?.id, show, info.frameId)) return;
  await openWorkbench({ view: 'lookup', text: routeText(text ?? '') }, await isPrivate());
}

async function lookUpSelection(tabId: number): Promise<void> {
  const show: Show = { type: 'show', from: 'selection' };
  // The browser does not say which frame has the focus, so all are asked and that one answers.
  const isShown = (await tell(tabId, { ...show, ifFocused: true })) === true || (await tellFrame(tabId, show));
  if (!isShown) await openWorkbench({ view: 'unreadable' }, false);
}

/** Where there is no mark to step to, the page's card says so. An Off site must not see a card for a mere step. */
async function step(tabId: number, url: string | undefined, by: Step['by']): Promise<void> {
  if (await stepThroughMarks(tabId, { by })) return;
  const site = siteOf(url);
  if (site && siteLevel((await currentSetup()).settings, site) !== 'off')
    await tell(tabId, { type: 'show', from: 'page' }, 0);
}

function onShortcut(name: string, tab?: Browser.tabs.Tab): void {
  if (tab?.id === undefined) return;
  if (name === 'look-up-selection') void lookUpSelection(tab.id);
  else if (name === 'open-panel') void openSidePanel(tab.windowId);
  else void step(tab.id, tab.url, name === 'next-mark' ? 1 : -1);
}

export function listenForMenus(): void {
  browser.contextMenus.onClicked.addListener((info, tab) => void onMenu(info, tab));
  browser.commands.onCommand.addListener(onShortcut);
}
