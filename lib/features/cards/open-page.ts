import { browser } from 'wxt/browser';
import { formatIndicator, type Indicator } from '@/lib/finder';
import { hostOf, withoutCredentials } from '@/lib/intel/indicator';
import { pivotsFor } from '@/lib/features/pivots/pivots';
import type { Destination } from '@/lib/platform/messages/shapes';
import { routeToHash, reportsAbout, type Route } from '@/lib/platform/messages/routes';
import { canonical } from '@/lib/lookup/resolve';
import { logSent } from '@/lib/platform/gateway/log';
import { setupForSending } from '@/lib/platform/settings/setup';
import { privateStore } from '@/lib/platform/storage/session';

const handedOver = privateStore<Route>('hand-over');

/** In the window in use if that is of the right kind, and else in another. */
async function openTab(url: string, isPrivate: boolean): Promise<void> {
  const windows = await browser.windows.getAll({ windowTypes: ['normal'] });
  const alike = windows.filter(({ incognito }) => incognito === isPrivate);
  const windowId = (alike.find(({ focused }) => focused) ?? alike.at(-1))?.id;
  await (windowId === undefined
    ? browser.windows.create({ url, incognito: isPrivate })
    : browser.tabs.create({ url, windowId }));
}

/** The workbench opens in a normal window, so a private value waits in memory until the user agrees to that. */
export async function openWorkbench(wanted: Route, isPrivate: boolean, inThisTab = false): Promise<void> {
  const waits = isPrivate && !(wanted.view === 'lookup' && !wanted.text);
  const route: Route = waits ? { view: 'private', ticket: crypto.randomUUID() } : wanted;
  if (route.view === 'private') await handedOver.set(route.ticket, wanted);
  const url = browser.runtime.getURL('/workbench.html') + routeToHash(route);
  await (inThisTab && !isPrivate ? browser.tabs.update({ url }) : openTab(url, false));
}

export async function takeOver(ticket: string): Promise<Route | undefined> {
  const route = await handedOver.get(ticket);
  await handedOver.delete(ticket);
  return route;
}

/** The link is made here, from a name, so that it passes the guard and a page cannot choose where it leads. */
async function openPivot(name: string, indicator: Indicator, isPrivate: boolean): Promise<void> {
  const url = pivotsFor(indicator, (await setupForSending()).settings).find((pivot) => pivot.name === name)?.href;
  if (!url) throw new Error(`This value is not sent to ${name}.`);
  await logSent(
    { cause: 'pivot', to: url, endpoint: 'link', what: (hostOf(indicator) ?? indicator).value, result: 'opened' },
    isPrivate,
  );
  await openTab(url, isPrivate);
}

export async function openPage(destination: Destination, isPrivate: boolean): Promise<void> {
  if (!('indicator' in destination)) {
    return destination.page === 'options'
      ? browser.runtime.openOptionsPage()
      : openWorkbench({ view: destination.page }, isPrivate);
  }
  const indicator = withoutCredentials(canonical(destination.indicator));
  const text = formatIndicator(indicator);
  switch (destination.page) {
    case 'lookup':
      return openWorkbench({ view: 'lookup', text }, isPrivate);
    case 'reports':
      return openWorkbench(reportsAbout(indicator), isPrivate);
    case 'pivot':
      return openPivot(destination.name, indicator, isPrivate);
    case 'ignore':
      if (isPrivate) throw new Error('Ignoring a value stores it, so it cannot be done from a private window.');
      await browser.tabs.create({
        url: browser.runtime.getURL('/options.html') + routeToHash({ view: 'ignore', text }),
      });
  }
}
