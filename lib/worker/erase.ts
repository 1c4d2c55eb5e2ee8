// Deletes stored data across the features.
import { browser } from 'wxt/browser';
import { eraseFeeds } from '@/lib/features/feeds/commands';
import { FILE_COMMANDS } from '@/lib/features/files/commands';
import { listFiles } from '@/lib/features/files/verdicts';
import { updateLists } from '@/lib/features/lists/resolve-rows';
import { planSubscriptions } from '@/lib/features/subscriptions/job';
import { forgetReports } from '@/lib/features/threat-reports/threat-reports';
import { clearCache } from '@/lib/lookup/cache';
import { forgetExpiry } from '@/lib/lookup/expiry';
import { updateHistory } from '@/lib/lookup/history';
import { cancelAllJobs } from '@/lib/platform/jobs/runner';
import { announce } from '@/lib/platform/messages/notices';
import { changeSetup } from '@/lib/platform/settings/setup';
import { eraseSettings } from '@/lib/platform/settings/store';
import { clearDatabases } from '@/lib/platform/storage/database';
import { clearSessionStores } from '@/lib/platform/storage/session';
import { readFiles } from '@/lib/features/files/store';

export async function clearCacheEverywhere(): Promise<void> {
  // Lists, files and the history first take any newer answers, or they would go on showing older ones.
  await Promise.allSettled([updateHistory(), listFiles(), updateLists()]);
  await Promise.all([clearCache(), forgetReports()]);
  announce('verdicts');
}

/** Deletes all that Loupe has stored, and ends all that it is doing. */
export async function eraseEverything(): Promise<void> {
  // Open cards close at once. Otherwise they would ask again as things change, and the worker would note that.
  announce('erased');
  // The key goes next. A reply that is on its way is then dropped, and nothing new can start.
  await changeSetup(eraseSettings);
  await cancelAllJobs();
  for (const { id } of await readFiles()) await FILE_COMMANDS.remove(id);
  await eraseFeeds(() => clearDatabases({ except: 'settings' }));
  // Turning the feeds off may have started their jobs again.
  await cancelAllJobs();
  await forgetExpiry();
  // The lists of open frames and tabs stay, or the popup and the notices would lose sight of them.
  await clearSessionStores({ except: ['frames', 'followers'] });
  for (const id of Object.keys(await browser.notifications.getAll())) await browser.notifications.clear(id);
  announce('erased');
  announce('verdicts');
  // The lists that a policy names are fetched again.
  await planSubscriptions();
}
