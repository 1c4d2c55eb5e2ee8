import { browser, type Browser } from 'wxt/browser';
import { sessionStore } from '@/lib/platform/storage/session';

const started = sessionStore<boolean>('started');

/** Runs a script of ours where it is missing. A frame that has it already does nothing. */
export const inject = (
  file: '/page.js' | '/marks.js' | '/cards.js',
  target: Browser.scripting.InjectionTarget,
): Promise<boolean> =>
  browser.scripting.executeScript({ target, files: [file], injectImmediately: true }).then(
    () => true,
    // A browser page, or a site that the user has closed to the extension.
    () => false,
  );

/** The browser leaves open tabs without a script after an install, an update or being turned on again. */
export async function adoptOpenTabs(): Promise<void> {
  if (await started.get('once')) return;
  await started.set('once', true);
  for (const { id } of await browser.tabs.query({ discarded: false })) {
    if (id !== undefined) void inject('/page.js', { tabId: id, allFrames: true });
  }
}
