import { browser } from 'wxt/browser';
import { Entries } from '@/components/ui/entries';
import { Failure } from '@/components/ui/failure';
import { LookupField } from '@/components/ui/lookup-field';
import { counted, joined } from '@/components/ui/words';
import { formatIndicator } from '@/lib/finder';
import type { Status } from '@/lib/features/settings/status';
import { send } from '@/lib/platform/messages/send';
import { siteLevel, siteOf } from '@/lib/platform/settings/levels';
import { Files } from '@/components/files/files';
import { useReply } from '@/components/ui/use-reply';
import { useTypedLookup } from '@/components/card/use-typed-lookup';
import { LatestReports } from './latest-reports';
import { PageList } from './page-list';
import { SiteLevel } from './site-level';
import './popup.css';

const RECENT_SHOWN = 4;

/** Asks the tab what it shows. A browser that keeps scripts out of its PDF viewer leaves only the address to go by. */
async function showsPdf({ id, url = '' }: { id?: number; url?: string } = {}): Promise<boolean> {
  if (id === undefined) return false;
  const [frame] = await browser.scripting
    .executeScript({ target: { tabId: id }, injectImmediately: true, func: () => document.contentType })
    .catch(() => []);
  return frame?.result ? frame.result === 'application/pdf' : /^[^?#]*\.pdf(?:[?#]|$)/i.test(url);
}

async function currentTab() {
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  const site = siteOf(tab?.url);
  const frameSites = site && tab?.id !== undefined ? await send({ type: 'frame-sites', tabId: tab.id }) : [];
  return { id: tab?.id, site, frameSites, isPdf: await showsPdf(tab), isPrivate: tab?.incognito ?? false };
}

function usageWords({ usage: { calls, allowance, automatic }, settings }: Status): string {
  const total = calls.reduce((sum, { count }) => sum + count, 0);
  return joined([
    `${counted(total, 'lookup')} today`,
    allowance && `about ${allowance.left} free left`,
    settings.autoCheck && `${automatic} of ${settings.autoBudget} automatic`,
  ]);
}

function Recent({ onChoose }: { onChoose: (text: string) => void }) {
  const entries = useReply(() => send({ type: 'history', text: '', most: RECENT_SHOWN })).value?.rows;
  if (!entries) return null;
  return (
    <section>
      <div class="title">
        <h2>Recent</h2>
        {entries.length ? (
          <a href="/workbench.html#/history" target="_blank">
            History
          </a>
        ) : (
          <span class="muted">Nothing looked up yet</span>
        )}
      </div>
      {entries.length > 0 && (
        <Entries label="Recent" entries={entries} onChoose={({ indicator }) => onChoose(formatIndicator(indicator))} />
      )}
    </section>
  );
}

function ThisTab({
  tab,
  status: { settings, policy },
}: {
  tab: Awaited<ReturnType<typeof currentTab>>;
  status: Status;
}) {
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
          . Loupe never downloads it again.
        </p>
      </section>
    );
  if (!site || id === undefined) return null;
  const isOn = siteLevel(settings, site) !== 'off';
  return (
    <>
      <SiteLevel {...{ site, frameSites, settings, policy, isPrivate }} />
      {isOn && frameSites.length > 0 && <PageList tabId={id} isPrivate={isPrivate} />}
      {isOn && !frameSites.length && (
        <section class="empty">
          The browser keeps IOC Loupe out of this page. Check its site access on the extensions page.
        </section>
      )}
    </>
  );
}

export function Popup() {
  const status = useReply(() => send({ type: 'status' }));
  const tab = useReply(currentTab).value;
  // Until the window is known, nothing may be stored, so a lookup typed that early waits.
  const { card, lookUp } = useTypedLookup(tab?.isPrivate ?? true);
  return (
    <>
      <main>
        <LookupField takesFocus onLookUp={lookUp} />
        <Failure error={status.error} />
        {tab && card}
        {!card && status.value?.hasKey === false && (
          <section class="title">
            <span>Marks work already. Verdicts need a key.</span>
            <button type="button" class="primary" onClick={() => void browser.runtime.openOptionsPage()}>
              Set up
            </button>
          </section>
        )}
        {tab && (
          <section class="stack take-files" hidden={Boolean(card)}>
            <Files place="popup" isPrivate={tab.isPrivate} onTaken={() => lookUp('')} />
          </section>
        )}
        {!card && tab && status.value && <ThisTab tab={tab} status={status.value} />}
        {!card && <Recent onChoose={(text) => lookUp(text, 'known')} />}
        {!card && tab && status.value?.hasKey && <LatestReports isPrivate={tab.isPrivate} />}
      </main>
      <footer class="strip">
        <span>{status.value && usageWords(status.value)}</span>
        <a href="/workbench.html#/lookup/" target="_blank">
          Workbench
        </a>
        <button type="button" class="link" onClick={() => void browser.runtime.openOptionsPage()}>
          Settings
        </button>
      </footer>
    </>
  );
}
