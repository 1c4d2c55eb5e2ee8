import { browser } from 'wxt/browser';
import { Entries } from '@/components/ui/entries';
import { Failure } from '@/components/ui/failure';
import { LookupField } from '@/components/ui/lookup-field';
import { joined } from '@/components/ui/words';
import { formatIndicator } from '@/lib/finder';
import { counted } from '@/lib/intel/counted';
import type { Status } from '@/lib/features/settings/status';
import { send } from '@/lib/platform/messages/send';
import { Files } from '@/components/files/files';
import { useReply } from '@/components/ui/use-reply';
import { useTypedLookup } from '@/components/card/use-typed-lookup';
import { LatestReports } from './latest-reports';
import { PageList } from './page-list';
import { describeTab, ThisTab } from './this-tab';
import './popup.css';

const RECENT_SHOWN = 4;

const currentTab = async () => describeTab((await browser.tabs.query({ active: true, currentWindow: true }))[0]);

function usageWords({ usage: { calls, allowance, automatic }, settings }: Status): string {
  const total = calls.reduce((sum, { count }) => sum + count, 0);
  return joined([
    `${counted(total, 'lookup')} today`,
    allowance && `about ${allowance.left} free left`,
    settings.autoCheck && `${automatic} of ${settings.autoBudget} automatic`,
  ]);
}

function Recent({ onChoose }: { onChoose: (text: string) => void }) {
  const entries = useReply(() => send({ type: 'recent', most: RECENT_SHOWN })).value;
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
        {!card && tab && status.value && (
          <ThisTab tab={tab} status={status.value} place="popup">
            {(tabId) => <PageList tabId={tabId} windowId={tab.windowId} isPrivate={tab.isPrivate} />}
          </ThisTab>
        )}
        {!card && status.value?.askers.length === 0 && (
          <section class="title">
            <span>Marks and free lists work without a key.</span>
            <button type="button" class="primary" onClick={() => void browser.runtime.openOptionsPage()}>
              Add a key
            </button>
          </section>
        )}
        {tab && (
          <section class="stack take-files" hidden={Boolean(card)}>
            <Files place="popup" isPrivate={tab.isPrivate} onTaken={() => lookUp('')} />
          </section>
        )}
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
