import { browser } from 'wxt/browser';

/** Firefox calls it a sidebar. Both browsers open it only in direct answer to the user, so nothing may be awaited first. */
export function openSidePanel(windowId: number): Promise<void> {
  const inFirefox: typeof browser & { sidebarAction?: { open(): Promise<void> } } = browser;
  return import.meta.env.FIREFOX
    ? (inFirefox.sidebarAction?.open() ?? Promise.resolve())
    : browser.sidePanel.open({ windowId });
}
