import { browser } from 'wxt/browser';
import { listenForKeyword } from './address-bar';
import { pollAnalysis } from '@/lib/lookup/analysis';
import { advanceFeed, followSetup, planFeeds } from '@/lib/sources/feeds/jobs';
import { advanceFile, listenForFiles } from '@/lib/features/files/commands';
import { forgetTab } from '@/lib/platform/messages/frames';
import { adoptOpenTabs } from './inject';
import { startJobs, type Job } from '@/lib/platform/jobs/runner';
import { advanceList } from '@/lib/features/lists/job';
import { createMenus, listenForMenus } from './menus';
import { listenForRequests } from './router';
import { currentSetup, listenForSetup } from '@/lib/platform/settings/setup';
import { clearPrivateShelves } from '@/lib/platform/storage/store';

async function forgetClosedPrivateSession(): Promise<void> {
  const windows = await browser.windows.getAll();
  if (!windows.some(({ incognito }) => incognito)) await clearPrivateShelves();
}

/** A browser that loads the extension from its command line installs it anew at each start. */
async function welcome(): Promise<void> {
  if (!(await currentSetup()).connection) await browser.runtime.openOptionsPage();
}

function advance(job: Job): Promise<void> {
  switch (job.kind) {
    case 'analysis':
      return pollAnalysis(job);
    case 'file':
      return advanceFile(job);
    case 'list':
      return advanceList(job);
    case 'feed':
      return advanceFeed(job);
  }
}

/** Every listener is added before the first `await`, or the event that woke the worker would be lost. */
export function startWorker(): void {
  listenForRequests();
  listenForMenus();
  listenForKeyword();
  listenForFiles();
  startJobs(advance);
  browser.runtime.onInstalled.addListener(({ reason }) => {
    void createMenus();
    if (reason === 'install') void welcome();
  });
  browser.tabs.onRemoved.addListener((tabId) => void forgetTab(tabId));
  browser.windows.onRemoved.addListener(() => void forgetClosedPrivateSession());
  // If storage fails here, the next start plans again.
  listenForSetup((before) => void followSetup(before).catch(() => undefined));
  planFeeds().catch(() => undefined);
  void adoptOpenTabs();
}
