// What the popup and the side panel say about the tab that they serve.
import type { ComponentChildren } from 'preact';
import { browser, type Browser } from 'wxt/browser';
import type { Status } from '@/lib/features/settings/status';
import { send } from '@/lib/platform/messages/send';
import { siteLevel, siteOf } from '@/lib/platform/settings/levels';
import { SiteLevel } from './site-level';

/** Asks the tab what it shows. A browser that keeps scripts out of its PDF viewer leaves only the address to go by. */
async function showsPdf({ id, url = '' }: { id?: number; url?: string } = {}): Promise<boolean> {
  if (id === undefined) return false;
  const [frame] = await browser.scripting
    .executeScript({ target: { tabId: id }, injectImmediately: true, func: () => document.contentType })
    .catch(() => []);
  return frame?.result ? frame.result === 'application/pdf' : /^[^?#]*\.pdf(?:[?#]|$)/i.test(url);
}

export async function describeTab(tab: Browser.tabs.Tab | undefined) {
  const { id, windowId, url, incognito = false } = tab ?? {};
  const site = siteOf(url);
  const frameSites = site && id !== undefined ? await send({ type: 'frame-sites', tabId: id }) : [];
  return { id, windowId, site, frameSites, isPdf: await showsPdf(tab), isPrivate: incognito };
}

type Props = {
  tab: Awaited<ReturnType<typeof describeTab>>;
  status: Status;
  /** The popup leads with the page's values, and the side panel with the site's level. */
  place: 'popup' | 'panel';
  /** Draws the page's values. */
  children: (tabId: number) => ComponentChildren;
};

export function ThisTab({ tab, status: { settings, policy }, place, children }: Props) {
  const { id, site, frameSites, isPdf, isPrivate } = tab;
  if (isPdf)
    return (
      <section class="stack notice">
        <h2>This tab shows a PDF</h2>
        <p>
          To check what is in it, save it and drop it into{' '}
          <a href="/workbench.html#/bulk" target="_blank">
            Lists
          </a>
          . Loupe does not fetch the file itself.
        </p>
      </section>
    );
  if (!site || id === undefined)
    return place === 'panel' ? <section class="empty">Open a web page to see its indicators here.</section> : null;
  const level = <SiteLevel {...{ site, frameSites, settings, policy, isPrivate }} isBrief={place === 'panel'} />;
  const values =
    siteLevel(settings, site) === 'off' ? (
      place === 'panel' && (
        <section class="empty">This site is Off. Choose Mark or Console to see its indicators.</section>
      )
    ) : frameSites.length ? (
      children(id)
    ) : (
      <section class="empty">
        The browser keeps IOC Loupe out of this page. Copy its text into{' '}
        <a href="/workbench.html#/bulk" target="_blank">
          Lists
        </a>
        . If it is an ordinary site, check Loupe’s site access on the extensions page.
      </section>
    );
  return (
    <>
      {place === 'panel' && level}
      {values}
      {place === 'popup' && level}
    </>
  );
}
