import { useEffect, useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { useTypedLookup } from '@/components/card/use-typed-lookup';
import '@/components/popup/popup.css';
import { describeTab, ThisTab } from '@/components/popup/this-tab';
import { Failure } from '@/components/ui/failure';
import { LookupField } from '@/components/ui/lookup-field';
import { useReply } from '@/components/ui/use-reply';
import { send } from '@/lib/platform/messages/send';
import { Queue } from './queue';
import './side-panel.css';

/** While the user reads a report in one of our own pages, the panel stays with the page that they came from. */
async function servedTab() {
  const tabs = await browser.tabs.query({ currentWindow: true });
  const others = tabs.filter(({ url, pendingUrl }) => !(pendingUrl ?? url)?.startsWith(browser.runtime.getURL('/')));
  const latest = others.toSorted((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0));
  const tab = others.find(({ active }) => active) ?? latest[0];
  return { ...(await describeTab(tab)), isPrivate: tabs.some(({ incognito }) => incognito) };
}

/** Counts the times that a tab was chosen, closed or loaded. */
function useTabChanges(): number {
  const [changes, setChanges] = useState(0);
  useEffect(() => {
    const count = () => setChanges((before) => before + 1);
    const onUpdated = (_: number, { status, url }: { status?: string; url?: string }) => (status || url) && count();
    const { onActivated, onRemoved } = browser.tabs;
    onActivated.addListener(count);
    onRemoved.addListener(count);
    browser.tabs.onUpdated.addListener(onUpdated);
    return () => {
      onActivated.removeListener(count);
      onRemoved.removeListener(count);
      browser.tabs.onUpdated.removeListener(onUpdated);
    };
  }, []);
  return changes;
}

export function SidePanel() {
  const status = useReply(() => send({ type: 'status' }));
  const tabChanges = useTabChanges();
  const { value: tab, error } = useReply(servedTab, [tabChanges], ['settings']);
  const { card, lookUp } = useTypedLookup(tab?.isPrivate ?? true);
  const { value: known } = status;
  return (
    <main>
      <h1 class="unseen">IOC Loupe</h1>
      <LookupField onLookUp={lookUp} />
      <Failure error={status.error ?? error} />
      {tab && card}
      {tab && known && (
        <ThisTab tab={tab} status={known} place="panel">
          {(tabId) => (
            <Queue key={`${tabId} ${tab.site}`} {...{ tabId, tabChanges }} status={known} isPrivate={tab.isPrivate} />
          )}
        </ThisTab>
      )}
    </main>
  );
}
