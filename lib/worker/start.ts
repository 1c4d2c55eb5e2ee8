import { browser } from 'wxt/browser';
import { followSetup } from '@/lib/features/feeds/commands';
import { fileJob, startFiles } from '@/lib/features/files/job';
import { listJob } from '@/lib/features/lists/job';
import { planSubscriptions, subscriptionJob } from '@/lib/features/subscriptions/job';
import { wakeWatches, watchJob } from '@/lib/features/watches/job';
import { analysisJob, onAnalysisEnd, uploadAnalysisJob } from '@/lib/lookup/analysis';
import { listenForExpiry } from '@/lib/lookup/expiry';
import { noteAnalysisInHistory } from '@/lib/lookup/history';
import { cancelPrivateJobs, startRunner } from '@/lib/platform/jobs/runner';
import { forgetFrames } from '@/lib/platform/messages/frames';
import { forgetFollower } from '@/lib/platform/messages/notices';
import { currentSetup, listenForSetup, type Setup } from '@/lib/platform/settings/setup';
import { clearPrivateStores } from '@/lib/platform/storage/session';
import { importJob, planFeeds, syncJob } from '@/lib/sources/feeds/jobs';
import { onNewEntries } from '@/lib/sources/feeds/work';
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

async function followSubscriptions(before: Setup): Promise<void> {
  if (JSON.stringify(before.subscriptions) === JSON.stringify((await currentSetup()).subscriptions)) return;
  await planSubscriptions();
  // A list's meaning may have changed.
  await wakeWatches();
}

/** Every listener is added before the first `await`, or the event that woke the worker would be lost. */
export function startWorker(): void {
  startRunner([analysisJob, uploadAnalysisJob, fileJob, listJob, syncJob, importJob, subscriptionJob, watchJob]);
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
    [forgetFrames, forgetFollower, forgetGuests, forgetLookedUp].forEach((forget) => void forget(tabId)),
  );
  browser.windows.onRemoved.addListener(() => void forgetClosedPrivateSession());
  // If storage fails here, the next start plans again.
  listenForSetup((before) => void Promise.allSettled([followSetup(before), followSubscriptions(before)]));
  onNewEntries(() => void wakeWatches().catch(() => undefined));
  void Promise.allSettled([planFeeds(), planSubscriptions()]);
  void adoptOpenTabs();
}
