// Deletes all that Loupe has stored, and ends all that it is doing.
import { clear, createStore } from 'idb-keyval';
import { browser } from 'wxt/browser';
import { eraseSettings } from '@/lib/platform/settings/store';
import { eraseFeeds } from '@/lib/sources/feeds/jobs';
import { removeFile } from '@/lib/features/files/commands';
import { fileJobs } from '@/lib/features/files/records';
import { dropAllJobs } from '@/lib/platform/jobs/runner';
import { announce } from '@/lib/platform/messages/notices';
import { changeSetup } from '@/lib/platform/settings/setup';
import { clearMemoryShelves } from '@/lib/platform/storage/store';

/** Every database has one store, and is found by listing them, so that a new one cannot be forgotten here. */
async function clearDatabases(): Promise<void> {
  const names = (await indexedDB.databases()).flatMap(({ name }) => name ?? []).filter((name) => name !== 'settings');
  await Promise.all(names.map((name) => clear(createStore(name, 'records'))));
}

export async function eraseEverything(): Promise<void> {
  // The key goes first. A reply that is on its way is then dropped, and nothing new can start.
  await changeSetup(eraseSettings);
  for (const { id } of await fileJobs()) await removeFile(id);
  await dropAllJobs();
  await eraseFeeds(clearDatabases);
  // Turning the feeds off may have set the alarm again.
  await dropAllJobs();
  await clearMemoryShelves();
  for (const id of Object.keys(await browser.notifications.getAll())) await browser.notifications.clear(id);
  announce('erased');
  announce('verdicts');
}
