import { browser } from 'wxt/browser';
import { pollAnalysis } from './analysis';
import { forgetTab } from './frames';
import { adoptOpenTabs } from './inject';
import { startJobs } from './jobs';
import { createMenus, listenForMenus } from './menus';
import { listenForRequests } from './router';
import { clearPrivateShelves } from './shelf';

async function forgetClosedPrivateSession(): Promise<void> {
  const windows = await browser.windows.getAll();
  if (!windows.some(({ incognito }) => incognito)) await clearPrivateShelves();
}

/** Every listener is added before the first `await`, or the event that woke the worker would be lost. */
export function startWorker(): void {
  listenForRequests();
  listenForMenus();
  startJobs({ analysis: pollAnalysis });
  browser.runtime.onInstalled.addListener(({ reason }) => {
    void createMenus();
    if (reason === 'install') void browser.runtime.openOptionsPage();
  });
  browser.tabs.onRemoved.addListener((tabId) => void forgetTab(tabId));
  browser.windows.onRemoved.addListener(() => void forgetClosedPrivateSession());
  void adoptOpenTabs();
}
