import { browser } from 'wxt/browser';
import { followSetup } from '@/lib/features/feeds/commands';
import { fileJob, startFiles } from '@/lib/features/files/job';
import { listJob } from '@/lib/features/lists/job';
import { analysisJob, onAnalysisEnd, uploadAnalysisJob } from '@/lib/lookup/analysis';
import { listenForExpiry } from '@/lib/lookup/expiry';
import { noteAnalysisInHistory } from '@/lib/lookup/history';
import { cancelPrivateJobs, startRunner } from '@/lib/platform/jobs/runner';
import { forgetFrames } from '@/lib/platform/messages/frames';
import { currentSetup, listenForSetup } from '@/lib/platform/settings/setup';
import { clearPrivateStores } from '@/lib/platform/storage/session';
import { importJob, planFeeds, syncJob } from '@/lib/sources/feeds/jobs';
import { listenForKeyword } from './address-bar';
import { forgetGuests } from './guest-cards';
import { adoptOpenTabs } from './inject';
import { forgetLookedUp } from './looked-up';
import { createMenus, listenForMenus } from './menus';
import { listenForRequests } from './router';

async function forgetClosedPrivateSession(): Promise<void> {
  if ((await browser.windows.getAll()).some(({ incognito }) => incognito)) return;
  await cancelPrivateJobs();
  await clearPrivateStores();
}

/** A browser that loads the extension from its command line installs it anew at each start. */
async function welcome(): Promise<void> {
  if (!(await currentSetup()).connection) await browser.runtime.openOptionsPage();
}

/** Every listener is added before the first `await`, or the event that woke the worker would be lost. */
export function startWorker(): void {
  startRunner([analysisJob, uploadAnalysisJob, fileJob, listJob, syncJob, importJob]);
  listenForRequests();
  listenForMenus();
  listenForKeyword();
  listenForExpiry();
  startFiles();
  onAnalysisEnd(noteAnalysisInHistory);
  browser.runtime.onInstalled.addListener(({ reason }) => {
    void createMenus();
    if (reason === 'install') void welcome();
  });
  browser.tabs.onRemoved.addListener((tabId) =>
    [forgetFrames, forgetGuests, forgetLookedUp].forEach((forget) => void forget(tabId)),
  );
  browser.windows.onRemoved.addListener(() => void forgetClosedPrivateSession());
  // If storage fails here, the next start plans again.
  listenForSetup((before) => void followSetup(before).catch(() => undefined));
  planFeeds().catch(() => undefined);
  void adoptOpenTabs();
}
