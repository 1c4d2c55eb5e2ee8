// The keyword `ioc` in the address bar. Typing sends nothing; Enter opens the full report.
import { browser } from 'wxt/browser';
import { routeText } from '@/lib/platform/messages/routes';
import { openWorkbench } from '@/lib/features/cards/open-page';

async function onEntered(typed: string, where: string): Promise<void> {
  const { incognito } = await browser.windows.getLastFocused();
  await openWorkbench({ view: 'lookup', text: routeText(typed) }, incognito, where === 'currentTab');
}

export function listenForKeyword(): void {
  browser.omnibox.onInputStarted.addListener(() => {
    void browser.omnibox.setDefaultSuggestion({ description: 'Look up a domain, IP address, URL, hash or CVE id' });
  });
  browser.omnibox.onInputEntered.addListener((typed, where) => void onEntered(typed, where));
}
