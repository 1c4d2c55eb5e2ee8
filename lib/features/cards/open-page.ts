import { browser } from 'wxt/browser';
import { formatIndicator, type Indicator } from '@/lib/finder';
import { hostOf, withoutCredentials } from '@/lib/intel/indicator';
import { huntLink, queryFor } from '@/lib/features/hunts/links';
import { pivotsFor } from '@/lib/features/pivots/pivots';
import type { Destination } from '@/lib/platform/messages/shapes';
import { routeToHash, reportsAbout, type Route } from '@/lib/platform/messages/routes';
import { canonical } from '@/lib/lookup/resolve';
import { logSent } from '@/lib/platform/gateway/log';
import { takesQuery, templateFault } from '@/lib/platform/settings/pivot-templates';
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
  const { settings } = await setupForSending();
  const href = pivotsFor(indicator, settings).find((pivot) => pivot.name === name)?.href;
  if (!href) throw new Error(`This value is not sent to ${name}.`);
  const subject = hostOf(indicator) ?? indicator;
  const siem = settings.ownPivots.find((pivot) => pivot.name === name && takesQuery(pivot));
  await openLink(siem ? huntLink(siem, queryFor(subject, siem, settings)) : href, subject.value, isPrivate);
}

async function openLink(url: string, what: string, isPrivate: boolean): Promise<void> {
  await logSent({ cause: 'pivot', to: url, endpoint: 'link', what, result: 'opened' }, isPrivate);
  await openTab(url, isPrivate);
}

/** Opens a query that the user has seen in the workbench. Only a link with `{query}`, which is their own SIEM, gets it. */
export async function openHunt(name: string, query: string, isPrivate: boolean): Promise<void> {
  const siem = (await setupForSending()).settings.ownPivots.find((pivot) => pivot.name === name && takesQuery(pivot));
  if (!siem || templateFault(siem.template)) throw new Error(`There is no link named ${name} that takes a query.`);
  await openLink(huntLink(siem, query), 'A hunt query', isPrivate);
}

export async function openPage(destination: Destination, isPrivate: boolean): Promise<void> {
  if (!('indicator' in destination)) {
    if (destination.page === 'sources') return openTab(`${browser.runtime.getURL('/options.html')}#sources`, false);
    return destination.page === 'options'
      ? browser.runtime.openOptionsPage()
      : openWorkbench({ view: destination.page }, isPrivate);
  }
  const indicator = withoutCredentials(canonical(destination.indicator));
  const text = formatIndicator(indicator);
  switch (destination.page) {
    case 'lookup':
    case 'hunt':
      return openWorkbench({ view: destination.page, text }, isPrivate);
    case 'team':
      if (isPrivate) throw new Error('A note is stored, so a value cannot be cleared in a private window.');
      return openWorkbench({ view: 'team', text }, false);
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
